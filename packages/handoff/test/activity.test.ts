import { activityOf } from '@agent-sync/handoff'
import { expect, it } from 'vitest'
import { conclude, MINUTE_MS, prompt, remark, run, session, start, START_MS, type Step, turn } from './session.ts'

const unmarked: Step = { kind: 'answer', text: 'Done.' }

it.each<[string, Step[], number, string]>([
  ['no records', [], 0, 'idle'],
  ['only a title', [{ kind: 'session', title: 'Cart' }], 0, 'idle'],
  ['a fresh prompt', [prompt('Go')], 1, 'working'],
  ['a remark on the way', [prompt('Go'), remark('Looking.')], 5, 'working'],
  ['a turn killed long ago', [prompt('Go'), run('ls')], 15, 'idle'],
  ['a slow command', [prompt('Go'), start('make')], 20, 'working'],
  ['a command killed long ago', [prompt('Go'), start('make')], 120, 'idle'],
  ['a conclusion', [prompt('Go'), conclude('Done.')], 0, 'idle'],
  ['a title after the end', [prompt('Go'), turn('completed'), { kind: 'session', title: 'Cart' }], 0, 'idle'],
  ['an unmarked answer, just now', [prompt('Go'), unmarked], 0.5, 'working'],
  ['an unmarked answer, a while ago', [prompt('Go'), unmarked], 2, 'idle'],
  ['an interrupt', [prompt('Go'), start('make'), turn('aborted')], 0, 'idle'],
  ['a failure, long ago', [prompt('Go'), turn('failed')], 600, 'failed'],
  ['a failure that is then closed', [prompt('Go'), turn('failed'), turn('completed')], 0, 'failed'],
  ['a prompt after a failure', [turn('failed'), prompt('Again')], 1, 'working'],
])('judges %s', (_, steps, minutes, expected) => {
  const nowMs = START_MS + minutes * MINUTE_MS
  expect(activityOf(session(steps), nowMs)).toBe(expected)
  expect(activityOf(session(steps).reverse(), nowMs)).toBe(expected)
})

it('counts from the end of a long command, not its start', () => {
  const endedAt = START_MS + 90 * MINUTE_MS
  const steps: Step[] = [prompt('Go'), { kind: 'command', status: 'done', command: 'make', endedAt }]
  expect(activityOf(session(steps), endedAt + MINUTE_MS)).toBe('working')
})
