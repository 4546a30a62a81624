import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { type Envelope, type EnvelopeOf, readSession } from '@agent-sync/contract'
import type { Kind } from '@agent-sync/contract/internal'
import type { Detail } from '@agent-sync/contract/parser'
import { listDatabaseRecordings, loadRecording } from '@agent-sync/testkit'
import { afterAll } from 'vitest'
import { opencode } from '../src/index.ts'

export const VERSIONS = ['1.19.5', '2.2.5']
export const RECORDINGS = listDatabaseRecordings('opencode')

export const scratch = mkdtempSync(join(tmpdir(), 'agent-sync-opencode-'))
afterAll(() => rmSync(scratch, { recursive: true, force: true }))

/** Each session of each set of tables as JSONL, from the adapter's own queries on a real database of the recordings. */
export function sessionsOf(names: string[], edit?: (sql: string) => string): { id: string; text: string }[] {
  const path = join(mkdtempSync(join(scratch, 'db-')), 'opencode.db')
  for (const name of names) loadRecording(path, `opencode/${name}`, edit)
  const db = new DatabaseSync(path)
  const has = (table: string, column = '%') =>
    !!db.prepare('SELECT 1 FROM pragma_table_info(?) WHERE name LIKE ?').get(table, column)
  const line = (sql: string, values: Record<string, string>) =>
    `${String(db.prepare(`SELECT (${sql}) line`).get(values)!.line)}\n`
  const sessions = opencode.database!.queries(has).flatMap((queries) =>
    db
      .prepare(`${queries.sessions} ORDER BY s.time_created`)
      .all()
      .map(({ id }) => {
        const session = String(id)
        const records = db
          .prepare(queries.rows)
          .all({ session })
          .map((row) => line(queries.record, { row: String(row.id) }))
        return { id: session, text: line(queries.header, { session }) + records.join('') }
      }),
  )
  db.close()
  return sessions
}

/** Several texts are one session as it was at several times. */
export async function read(...texts: string[]): Promise<Envelope[]> {
  return (await readSession(opencode, [Buffer.from(texts.join(''))], { path: 'opencode.db/ses_1' })).envelopes
}

export const textOf = (name: string, edit?: (sql: string) => string) => sessionsOf([name], edit)[0]!.text

export async function detailsOf(text: string): Promise<Detail[]> {
  const details: Detail[] = []
  const deep = { wants: () => true, add: (found: Detail) => void details.push(found) }
  await readSession(opencode, [Buffer.from(text)], { path: 'opencode.db/ses_1', deep })
  return details
}

export function only<K extends Kind>(kind: K, envelopes: Envelope[]): EnvelopeOf<K>[] {
  return envelopes.filter((envelope): envelope is EnvelopeOf<K> => envelope.kind === kind)
}
