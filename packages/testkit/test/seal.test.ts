import { type Draft, seal } from '@agent-sync/contract'
import { describeToolCall, withoutMiddle } from '@agent-sync/contract/parser'
import { leakedSecrets, SECRETS } from '../src/index.ts'
import { expect, it } from 'vitest'

const sealed = (fields: object): Record<string, unknown> =>
  seal({ key: 'k', ts: 0, ...fields } as Draft, { participant: 'p', sessionId: 's', sourceId: 'f' })
const described = (name: string, input: Record<string, unknown>) =>
  sealed(describeToolCall({ name, input: { file_path: 'a.js', ...input }, cwd: '/p' })!)
const lines = (count: number) => Array.from({ length: count }, (_, at) => `line ${at}\n`).join('')

it('redacts a field that it has never heard of, at any depth', () => {
  const unheardOf = SECRETS.map(({ text }) => ({ nested: [text] }))
  expect(leakedSecrets(JSON.stringify(sealed({ kind: 'tool', unheardOf })))).toEqual([])
})

it('keeps both ends of a long output', () => {
  const output = sealed({ kind: 'command', output: lines(9000) }).output as string
  expect(output).toMatch(/^line 0\n[^…]{980,1000}\n…\n[^…]{980,1000}line 8999\n$/)
})

it('shows no secret that straddles a cut', () => {
  for (const { text } of SECRETS) {
    for (const inside of [8, 24, 40]) {
      const pad = (count: number) => '. '.repeat(Math.max(0, count) / 2)
      const output = `${pad(1000 - inside)}\n${text}\n${lines(900)}${text}\n${pad(1000 - inside)}`
      expect(leakedSecrets(sealed({ kind: 'command', output }).output as string)).toEqual([])
    }
  }
})

it('gives the same output from a line whose middle was never decoded', () => {
  const output = `${lines(9000)}错误\\n`
  const abridged = JSON.parse(withoutMiddle(Buffer.from(JSON.stringify(output)))) as string
  expect(abridged.length).toBeLessThan(8000)
  expect(sealed({ kind: 'command', output: abridged })).toEqual(sealed({ kind: 'command', output }))
})

it('describes the lines that a call changes', () => {
  const edits = [
    { old_string: 'a\nb\nc', new_string: 'a\nB\nc' },
    { old_string: '-x', new_string: '' },
  ]
  expect(described('MultiEdit', { edits }).patches).toEqual([
    { path: '/p/a.js', added: 1, removed: 2, patch: '@@\n a\n-b\n+B\n c\n@@\n--x' },
  ])
})

it('cuts a patch, but not its counts', () => {
  const patch = expect.stringMatching(/^@@\n\+line 0\n[^]{3980,4000}…$/)
  expect(described('Write', { content: lines(9000) })).toMatchObject({
    rewrite: true,
    patches: [{ added: 9000, patch }],
  })
})

it('keeps only the counts for a file of credentials', () => {
  expect(described('Write', { file_path: '.env', content: 'A=b' }).patches).toEqual([
    { path: '/p/.env', added: 1, removed: 0 },
  ])
})

it('tells which lines a call reads', () => {
  const inputs = [{}, { limit: 5 }, { offset: '90', limit: 10 }, { offset: 90 }]
  expect(inputs.map((input) => described('Read', input).lines)).toEqual([undefined, [1, 5], [90, 99], [90, 2089]])
})
