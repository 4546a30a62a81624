import { readFileSync } from 'node:fs'
import { createReader, type Envelope, type EnvelopeOf, readSession } from '@agent-sync/contract'
import type { Kind } from '@agent-sync/contract/internal'
import type { Detail } from '@agent-sync/contract/parser'
import { listRecordings } from '@agent-sync/testkit'
import { workbuddy } from '../src/index.ts'

export const SESSION = '7c1e5b52-3f0a-4d6b-9a47-2e8d0c5f41b9'
export const pathOf = (name: string) => `/home/dev/.workbuddy/projects/home-dev-blog/${name}.jsonl`

export function recording(name: string) {
  const { path, truth } = listRecordings('workbuddy').find((found) => found.name === `workbuddy/${name}`)!
  return { path, truth: truth!, text: readFileSync(path, 'utf8') }
}

export async function read(text: string, path = pathOf(SESSION)): Promise<Envelope[]> {
  return (await readSession(workbuddy, [Buffer.from(text)], { path })).envelopes
}

/** Reads records that get an id, a time, a session and a folder. */
export function readRecords(...records: object[]): Promise<Envelope[]> {
  const stamp = (index: number) => ({
    id: `r${index}`,
    timestamp: index + 1,
    sessionId: SESSION,
    cwd: '/home/dev/blog',
  })
  return read(records.map((record, index) => `${JSON.stringify({ ...stamp(index), ...record })}\n`).join(''))
}

export function detailsOf(text: string, path: string): Detail[] {
  const details: Detail[] = []
  createReader(workbuddy, { path, deep: { wants: () => true, add: (found) => details.push(found) } }).push(
    Buffer.from(text),
  )
  return details
}

export function only<K extends Kind>(kind: K, envelopes: Envelope[]): EnvelopeOf<K>[] {
  return envelopes.filter((envelope): envelope is EnvelopeOf<K> => envelope.kind === kind)
}
