import { expect, it } from 'vitest'
import { linesOf } from '../src/activity.ts'
import { readCall } from '../src/client/call.ts'
import type { CardProps } from '../src/client/dsh.ts'
import type { SessionEvent } from '../src/host/events.ts'

const blocks = (text: string) => [{ type: 'text', text }]
const event = (type: string, data: SessionEvent['data']) => ({ type, time: 1, data })
const message = (text: string) => event('assistant/message', { message: { content: blocks(text) } })

it('shows text, calls and results, and then the reply that is arriving', () => {
  const events = [
    message('Looking.'),
    event('tool/call', { name: 'read', arguments: JSON.stringify({ file_path: 'C:\\work\\a.ts' }) }),
    event('tool/result', { message: { content: [{ type: 'tool-result', content: blocks('one\ntwo') }] } }),
    event('tool/call', { name: 'edit', arguments: '{"broken' }),
    event('tool/result', { message: { isError: true, content: blocks('Error: bad') } }),
  ]
  const lines = linesOf(events, { thought: 'Hmm.', text: 'Half a' }, 'C:\\work')
  expect(lines.map(({ kind, text }) => `${kind}: ${text}`)).toEqual([
    'text: Looking.',
    'call: read a.ts',
    'result: one two',
    'call: edit {}',
    'error: Error: bad',
    'text: Half a',
  ])
})

it('shows the reasoning until the reply has words', () => {
  expect(linesOf([], { thought: 'The sign is wrong.', text: '' })).toEqual([
    { kind: 'thought', text: 'The sign is wrong.' },
  ])
})

it('keeps the last 60 lines, of 600 characters each, and splits no character', () => {
  const events = Array.from({ length: 100 }, (_, n) => message(`line ${n}`))
  const lines = linesOf(events, { thought: '', text: '😀'.repeat(999) })
  expect(lines).toHaveLength(60)
  expect(lines[0]?.text).toBe('line 41')
  expect(lines[59]?.text).toBe(`${'😀'.repeat(299)}…`)
})

it.each<[CardProps['block'], string]>([
  [{}, 'RUNNING'],
  [{ argsRaw: '{"task": 5, "scope": {"a' }, 'RUNNING'],
  [{ kind: 'tool-result', call: null, error: { code: 'ABORTED_BEFORE_DISPATCH' } }, 'CANCELLED'],
  [{ kind: 'tool-result', error: { code: 'TOOL_OUTCOME_UNKNOWN' } }, 'INTERRUPTED'],
  [{ kind: 'tool-result', content: blocks('model: a/b\nstatus: BLOCKED\n') }, 'BLOCKED'],
])('reads the block %j as %s', (block, state) => {
  expect(readCall({ callId: '1', sessionId: 's', block })).toMatchObject({ state, task: '', scope: [] })
})
