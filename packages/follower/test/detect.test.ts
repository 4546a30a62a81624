import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import { detectAdapter } from '@agent-sync/follower'
import { claudeCode } from '@agent-sync/parser-claude-code'
import { codex } from '@agent-sync/parser-codex'
import { workbuddy } from '@agent-sync/parser-workbuddy'
import { listRecordings } from '@agent-sync/testkit'
import { expect, it } from 'vitest'
import { append, scratchFolder } from './scratch.ts'

const ADAPTERS = [codex, workbuddy, claudeCode]
const ROLLOUT = readFileSync(listRecordings('codex')[0]!.path, 'utf8')

function detect(name: string, content: string | Buffer) {
  const path = join(scratchFolder(), name)
  append(path, content)
  return detectAdapter(ADAPTERS, path)
}

it.each(ADAPTERS)('tells every recording of $label by its records', async (adapter) => {
  for (const { path } of listRecordings(adapter.participant)) expect(await detectAdapter(ADAPTERS, path)).toBe(adapter)
})

it('takes a lone carriage return for the end of a line', async () => {
  expect(await detect('a.jsonl', ROLLOUT.replaceAll('\n', '\r'))).toBe(codex)
})

it('looks past compression, a byte order mark and a damaged first line', async () => {
  expect(await detect('a.zst', zstdCompressSync(ROLLOUT))).toBe(codex)
  expect(await detect('a.txt', `\uFEFF{"cut\r\n${ROLLOUT}`)).toBe(codex)
})

it.each([
  ['it is empty', '\n'],
  ['it is UTF-16', Buffer.from(`\uFEFF${ROLLOUT}`, 'utf16le')],
  ['no line is a record of Codex, WorkBuddy, Claude Code', '{"level":"info"}\n'],
])('refuses a file because %s', async (cause, content) => {
  await expect(detect('a.jsonl', content)).rejects.toThrow(cause)
})
