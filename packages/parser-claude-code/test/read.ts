import { readFileSync } from 'node:fs'
import { type Envelope, readSession } from '@agent-sync/contract'
import { listRecordings } from '@agent-sync/testkit'
import { claudeCode } from '../src/index.ts'

export const SESSION = '7c1e5b52-3f0a-4d6b-9a47-2e8d0c5f41b9'
export const pathOf = (name: string) => `/home/dev/.claude/projects/-home-dev-blog/${name}.jsonl`

export function recording(name: string) {
  const { path, truth } = listRecordings('claude-code').find((found) => found.name === `claude-code/2.1.358-${name}`)!
  return { path, truth: truth!, text: readFileSync(path, 'utf8') }
}

export async function read(
  kind: Envelope['kind'],
  { text, path }: { text: string; path: string },
): Promise<Envelope[]> {
  const { envelopes } = await readSession(claudeCode, [Buffer.from(text)], { path })
  return envelopes.filter((envelope) => envelope.kind === kind)
}

export function file(...records: object[]) {
  const stamp = (n: number) => ({
    uuid: `u${n}`,
    timestamp: new Date(n + 1).toISOString(),
    sessionId: SESSION,
    cwd: '/blog',
  })
  const lines = records.map((record, index) => `${JSON.stringify({ ...record, ...stamp(index), ...record })}\n`)
  return { text: lines.join(''), path: pathOf(SESSION) }
}

export const user = (content: unknown, fields = {}) => ({ type: 'user', message: { role: 'user', content }, ...fields })
export const use = (id: string, name: string, input: object) => ({
  type: 'assistant',
  message: { content: [{ type: 'tool_use', id, name, input }] },
})
export const result = (id: string, content: string) => ({ tool_use_id: id, type: 'tool_result', content })
