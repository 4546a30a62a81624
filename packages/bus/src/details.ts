// The bulky texts of a program that leaves no file to read them from. Each belongs to an event, and is shown and
// removed with it. None is indexed.
import type { Detail } from '@agent-sync/contract/parser'
import type { Database } from './database.ts'

export type Details = ReturnType<typeof createDetails>

export type StoredDetail = Pick<Detail, 'ts' | 'kind' | 'text'>

export function createDetails(db: Database) {
  return {
    add: (event: number, { ts, kind, text }: StoredDetail) =>
      void db.run('INSERT INTO details (event, ts, kind, text) VALUES (?, ?, ?, ?)', event, ts, kind, text),

    /** Give it only an event that a query has returned. */
    of: (event: number) =>
      db.all<StoredDetail>('SELECT ts, kind, text FROM details WHERE event = ? ORDER BY id', event),
  }
}
