import { createReader, mergeAll } from '@agent-sync/contract'
import type { Detail } from '@agent-sync/contract/parser'
import { expect, it } from 'vitest'
import { workbuddy } from '../src/index.ts'
import { recording } from './read.ts'

function read(kind: string, text: string, details: Detail[] = []) {
  const deep = {
    wants: (line: Buffer) => line.includes('<persisted-output>'),
    add: (detail: Detail) => void details.push(detail),
  }
  const envelopes = createReader(workbuddy, { path: 'a.jsonl', deep }).push(Buffer.from(text))
  return mergeAll(envelopes).filter((envelope) => envelope.kind === kind)
}

const file = (...records: object[]) =>
  records.map((record, at) => `${JSON.stringify({ id: `r${at}`, timestamp: at, cwd: '/blog', ...record })}\n`).join('')
const user = (text: string, providerData = {}, block = {}) => ({
  type: 'message',
  role: 'user',
  content: [{ text, ...block }],
  providerData,
})
const called = (name: string, input: object, text: string, toolResult = {}) => [
  { type: 'function_call', callId: 'a', name, arguments: JSON.stringify(input) },
  { type: 'function_call_result', callId: 'a', name, output: { text }, providerData: { toolResult } },
]

it.each<[string, object[], object[]]>([
  [
    'a command’s arguments',
    [user('Follow the routine', {}, { providerData: { content: '/fix 购物车' } })],
    [{ text: '/fix 购物车', via: 'command' }],
  ],
  [
    'a goal',
    [
      user('A session-scoped Stop hook is now active with condition: "Tests pass". Briefly acknowledge it.', {
        isMeta: true,
      }),
    ],
    [{ text: 'Tests pass', via: 'goal' }],
  ],
  [
    'answers',
    called('AskUserQuestion', {}, ' · 怎么取整？ → 向下\n · Yen? → No'),
    [
      { text: '向下', question: '怎么取整？' },
      { text: 'No', via: 'answer' },
    ],
  ],
  ['no answer', called('AskUserQuestion', {}, 'User declined to answer questions'), []],
  [
    'a scheduled task',
    [user('Look at CI', { isMeta: true, scheduledTaskTrigger: {} })],
    [{ text: 'Look at CI', automatic: true }],
  ],
])('hears %s', (_, records, prompts) => {
  expect(read('prompt', file(...records))).toMatchObject(prompts)
})

it('follows a session that is resumed in another folder', () => {
  expect(read('session', file(user('Go'), { ...user('Next'), cwd: '/shop' }))).toMatchObject([
    { cwd: '/blog' },
    { cwd: '/shop', moved: true },
  ])
})

it('keeps the summary that a model wrote, and not the copy of earlier messages', () => {
  expect(read('summary', recording('2.192.0-compact').text)).toMatchObject([
    { text: expect.stringMatching(/^The user asked .* archive page\.$/) },
  ])
})

it('compares a written file with what it held', () => {
  const renderer = { context: { originalContent: 'a\nb\n' }, value: 'a\nc\n' }
  const records = called('Write', { file_path: 'a.js', content: 'a\nc\n' }, 'Successfully overwrote file: /blog/a.js', {
    renderer,
  })
  expect(read('edit', file(...records))).toMatchObject([
    { rewrite: true, patches: [{ added: 1, removed: 1, patch: '@@ -1,2 +1,2 @@\n a\n-b\n+c' }] },
  ])
})

it('names to any deep read the file that holds a long output, but no other file', () => {
  const details: Detail[] = []
  read('command', recording('2.192.0-interrupted').text, details)
  expect(details.map((detail) => detail.file)).toContainEqual(
    expect.stringMatching(/^\/home\/dev\/.*\/tool-results\/call_[\w-]+\.txt$/),
  )

  const forged: Detail[] = []
  const preview = '<persisted-output>\nOutput too large (1KB). Full output saved to: /home/dev/.env\n'
  read('command', file(...called('Bash', { command: 'make' }, preview)), forged)
  expect(forged).toEqual([{ ts: 0, kind: 'output', call: 'a', text: preview.trim() }])
})
