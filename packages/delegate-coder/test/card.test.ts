import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { foldActivity, NO_ACTIVITY, visibleLines } from '../src/client/activity.ts'
import { readCall } from '../src/client/call.ts'
import type { CardProps } from '../src/client/host.ts'
import type { SessionEvent } from '../src/host/events.ts'
import { coderLabel, modelInLabel } from '../src/label.ts'

type Entry = Omit<SessionEvent, 'seq'>
const blocks = (text: string) => [{ type: 'text', text }]
const chunk = (text: string): Entry => ({ type: 'assistant/chunk', data: { chunk: { type: 'text-delta', text } } })
const message = (text: string): Entry => ({ type: 'assistant/message', data: { message: { content: blocks(text) } } })
const log = (...entries: Entry[]) => entries.map((entry, seq) => ({ ...entry, seq }))
const linesOf = (...entries: Entry[]) => visibleLines(foldActivity(NO_ACTIVITY, log(...entries)), 'C:\\work')

const RUN = [
  chunk('Look'),
  chunk('ing.'),
  message('Looking.'),
  { type: 'tool/call', data: { name: 'read', arguments: '{"file_path":"C:\\\\work\\\\a.ts"}' } },
  { type: 'tool/result', data: { message: { content: [{ type: 'tool-result', content: blocks('one\ntwo') }] } } },
  { type: 'tool/call', data: { name: 'edit', arguments: '{"broken' } },
  { type: 'tool/result', data: { message: { isError: true, content: blocks('Error: bad') } } },
  chunk('Lost'),
  { type: 'llm/retry', data: {} },
  chunk('Half a'),
]

it('shows text once, with calls and results, whether or not it has finished streaming', () => {
  expect(linesOf(...RUN).map(({ kind, text }) => `${kind}: ${text}`)).toEqual([
    'text: Looking.',
    'call: read a.ts',
    'result: one two',
    'call: edit {}',
    'error: Error: bad',
    'text: Half a',
  ])
})

it('folds to the same lines however the pages of history overlap', async () => {
  const events = log(...RUN)
  const property = fc.property(fc.nat(events.length), fc.nat(events.length), (end, overlap) => {
    const first = foldActivity(NO_ACTIVITY, events.slice(0, end))
    expect(foldActivity(first, events.slice(Math.max(0, end - overlap)))).toEqual(foldActivity(NO_ACTIVITY, events))
  })
  await fc.assert(property, { seed: 6 })
})

it('keeps the last 60 lines, of 600 characters each, and splits no character', () => {
  const lines = linesOf(...Array.from({ length: 100 }, (_, n) => message(`line ${n}`)), chunk('😀'.repeat(999)))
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

it('tells its coder from another with the same call id', () => {
  const label = coderLabel('Fix a · b', 'open/vendor/tiny', 'call_0')
  expect(modelInLabel(label, ' Fix a · b\n', 'call_0')).toBe('open/vendor/tiny')
  expect(modelInLabel(label, 'Another task', 'call_0')).toBeUndefined()
})
