import type { SQLInputValue } from 'node:sqlite'
import { DAY_MS, pause } from '@agent-sync/contract/internal'
import type { Database } from './database.ts'
import { type Meta, SCRUB_DUE } from './meta.ts'
import { firstIdAt } from './rows.ts'
import { HOST_SESSION } from './sessions.ts'

const CHECKPOINT_TRIES = 200
/** How long marks, stops and private reads can matter. */
const KEPT_MS = 30 * DAY_MS
const OLD_HEARTBEATS = `DELETE FROM events WHERE session IN (SELECT id FROM sessions WHERE sessionId = '${HOST_SESSION}')
  AND kind = 'heartbeat' AND id < (SELECT max(id) FROM events newer WHERE session = events.session)`

/** Takes events out of the tables, and later their text out of the file. */
export function createRemoval(db: Database, meta: Meta) {
  /** Returns how many events matched. */
  function remove(where: string, ...values: SQLInputValue[]): number {
    const doomed = `SELECT id FROM events WHERE ${where}`
    if (!db.get(doomed, ...values)) return 0
    db.run(`DELETE FROM words WHERE rowid IN (${doomed})`, ...values)
    db.run(`DELETE FROM marks WHERE event IN (${doomed})`, ...values)
    db.run(`DELETE FROM details WHERE event IN (${doomed})`, ...values)
    db.run(`DELETE FROM stops WHERE evidence IN (${doomed})`, ...values)
    return db.run(`DELETE FROM events WHERE ${where}`, ...values)
  }

  /** Removed text lingers in the search index, in free space and in the write-ahead log. False if a reader kept the log. */
  function scrub(): boolean {
    const due = meta.get(SCRUB_DUE)
    db.exec("INSERT INTO words (words) VALUES ('optimize')")
    db.exec('VACUUM')
    for (let tries = 0; tries < CHECKPOINT_TRIES; tries++, pause(10)) {
      if (db.get<{ busy: number }>('PRAGMA wal_checkpoint(truncate)')!.busy !== 0) continue
      db.write(() => {
        // Another process may have erased more in the meantime.
        if (meta.get(SCRUB_DUE) === due) meta.set(SCRUB_DUE, undefined)
      })
      return true
    }
    return false
  }

  /** Private text was removed. The scrub that this calls for is noted in the same transaction, so a kill cannot skip it. */
  function noteErased(): void {
    db.run('DELETE FROM visits WHERE NOT EXISTS (SELECT 1 FROM events WHERE session = visits.session)')
    meta.touchVisibility()
    meta.set(SCRUB_DUE, meta.visibility())
  }

  return {
    remove,
    scrub,

    noteErased,

    /** Removes private text. */
    erase(where: string, ...values: SQLInputValue[]): number {
      const removed = remove(where, ...values)
      if (removed > 0) noteErased()
      return removed
    },

    prune(nowMs: number): void {
      const beforeTs = nowMs - KEPT_MS
      db.run('DELETE FROM states WHERE expiresAt < ?', nowMs)
      db.run('DELETE FROM stops WHERE ts < ?', beforeTs)
      db.run('DELETE FROM read_hashes WHERE ts < ?', beforeTs)
      db.run('DELETE FROM marks WHERE event < ?', firstIdAt(beforeTs))
      db.run(OLD_HEARTBEATS)
    },

    scrubIfDue(): void {
      if (meta.get(SCRUB_DUE) !== undefined) scrub()
    },
  }
}
