import type { Envelope, EnvelopeOf } from '@agent-sync/contract'
import { activityOf, findConflicts, isRunning, type Processes } from '@agent-sync/ledger'
import { expect, it } from 'vitest'
import { event, HOUR, judge, MINUTE, NOW, ran, SECOND, started, turnEnd } from './events.ts'

const SYSTEMS = {
  'nothing known': {},
  'a live agent': { isLive: () => true },
  'a dead agent': { isLive: () => false },
  'a live process': { isAlive: () => true },
  'an orphan': { isLive: () => false, isAlive: () => true },
  'no process': { isLive: () => true, isAlive: () => false },
} satisfies Record<string, Processes>

type System = keyof typeof SYSTEMS

it.each<[string, number, System, string, string]>([
  ['make', MINUTE, 'nothing known', 'yes', 'working'],
  ['make', 45 * MINUTE, 'nothing known', 'unsure', 'unknown'],
  ['make', 45 * MINUTE, 'a live agent', 'yes', 'working'],
  ['make', 72 * HOUR, 'a live process', 'yes', 'working'],
  ['make', MINUTE, 'a dead agent', 'no', 'interrupted'],
  ['make', MINUTE, 'an orphan', 'yes', 'interrupted'],
  ['make', MINUTE, 'no process', 'no', 'idle'],
  ['make', SECOND, 'no process', 'yes', 'working'],
  ['sleep 300 && make', MINUTE, 'no process', 'yes', 'working'],
])('`%s`, open for %i ms, with %s: running is %s, and its session %s', (text, agoMs, system, running, activity) => {
  const command = started(agoMs, text) as EnvelopeOf<'command'>
  expect(isRunning(command, [], NOW, SYSTEMS[system])).toBe(running)
  expect(activityOf([command], NOW, SYSTEMS[system])).toEqual({ activity, lastSignAt: NOW - agoMs })
})

it.each<[System, string]>([
  ['nothing known', 'unsure'],
  ['a dead agent', 'unsure'],
  ['an orphan', 'yes'],
  ['no process', 'no'],
])('a detached run, with %s, is running: %s', (system, expected) => {
  const launch = ran(HOUR, 'nohup make &') as EnvelopeOf<'command'>
  expect(isRunning(launch, [turnEnd(MINUTE)], NOW, SYSTEMS[system])).toBe(expected)
})

it('takes the rest of a chain for running, and its finished part for over', () => {
  const processes: Processes = { isAlive: (_, run) => run.words[1] === 'b' }
  const peers = [started(HOUR, 'make a && make b && make c')]
  expect(judge('make a; make b; make c', peers, { processes })).toEqual(['running make b', 'running make c'])
})

it('gives the last sign of life where it cannot tell', () => {
  const peers = [started(HOUR, 'make'), event(40 * MINUTE, { kind: 'heartbeat' })]
  const situation = { intent: started(0, 'make'), peers, own: [], nowMs: NOW, fileWindowMs: 0, commandWindowMs: 0 }
  expect(findConflicts(situation)).toMatchObject([{ rule: 'running', unsure: true, lastSignAt: NOW - 40 * MINUTE }])
})

const prompt = event(HOUR, { kind: 'prompt', text: 'Go' })
const turn = (phase: 'aborted' | 'failed') => event(MINUTE, { kind: 'turn', phase })

it.each<[string, string, System, Envelope[]]>([
  ['idle', 'with no records', 'nothing known', []],
  ['idle', 'whose turn has ended', 'a dead agent', [prompt, turnEnd(MINUTE)]],
  ['idle', 'that left a server running', 'a live process', [started(HOUR, 'vite', { background: true }), turnEnd(0)]],
  ['interrupted', 'whose turn was aborted', 'a live agent', [prompt, turn('aborted'), turnEnd(0)]],
  ['failed', 'whose turn failed', 'a live agent', [prompt, turn('failed')]],
  ['unknown', 'that went silent', 'nothing known', [prompt]],
  ['idle', 'that went silent', 'a live agent', [prompt]],
  ['idle', 'that answered a while ago', 'nothing known', [prompt, event(2 * MINUTE, { kind: 'answer', text: 'Done' })]],
  [
    'working',
    'that made a remark while its command runs',
    'a live process',
    [started(HOUR, 'make'), event(45 * MINUTE, { kind: 'answer', text: 'Waiting' })],
  ],
])('a session is %s %s, with %s', (expected, _, system, envelopes) => {
  expect(activityOf(envelopes, NOW, SYSTEMS[system]).activity).toBe(expected)
  expect(activityOf(envelopes.toReversed(), NOW, SYSTEMS[system]).activity).toBe(expected)
})
