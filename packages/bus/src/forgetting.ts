import { dirname } from 'node:path'
import { DAY_MS } from '@agent-sync/contract/internal'
import { removeDamagedStores } from './data-folder.ts'
import { CLOCK_SLACK_MS } from './holds.ts'
import { eraseForGood, relink } from './modes.ts'
import type { Session } from './sessions.ts'
import type { Tables } from './tables.ts'
import { FORGOTTEN_BEFORE } from './visibility.ts'

/** Erased events that are younger than this stay out by their keys too, in case the clock was wrong. */
const RECENT_MS = 7 * DAY_MS

/** Removes a session with its sub-agents, or all that is older than a time, for good. */
export function forget(
  tables: Tables,
  what: { session: Session } | { beforeTs: number },
): { events: number; scrubbed: boolean } {
  const { db, removal } = tables
  const events = db.write(() =>
    'session' in what ? forgetSession(tables, what.session) : forgetBefore(tables, what.beforeTs),
  )
  removeDamagedStores(dirname(db.path))
  return { events, scrubbed: removal.scrub() }
}

function forgetSession(tables: Tables, session: Session): number {
  const { db, sessions, removal } = tables
  const family = sessions.withSubagents(session)
  const removed = family.reduce((sum, { id }) => sum + removal.erase('session = ?', id), 0)
  for (const member of family) {
    for (const table of ['stops', 'states', 'read_hashes', 'withheld'])
      db.run(`DELETE FROM ${table} WHERE session = ?`, member.id)
    // A fork may have copied its title.
    relink(tables, { ...member, cwd: '', startCwd: null, branch: null, dropped: 'forgotten' })
  }
  return removed
}

function forgetBefore(tables: Tables, ts: number): number {
  const { db, meta, now, removal } = tables
  meta.set(FORGOTTEN_BEFORE, Math.max(ts, meta.get(FORGOTTEN_BEFORE) ?? ts))
  // What is dated ahead of the clock has happened already, so "all so far" takes it too.
  const aheadTs = ts >= now() - CLOCK_SLACK_MS ? now() : Infinity
  const isOld = (column: string) => `(${column} < ?1 OR ${column} > ?2)`
  db.run(`DELETE FROM stops WHERE ${isOld('ts')}`, ts, aheadTs)
  db.run(`DELETE FROM read_hashes WHERE ${isOld('ts')}`, ts, aheadTs)
  db.run(`DELETE FROM visits WHERE ${isOld('lastTs')}`, ts, aheadTs)
  db.run(`UPDATE sessions SET branch = NULL WHERE ${isOld('lastTs')}`, ts, aheadTs)
  return removal.erase('ts < ?', Math.min(ts, now() - RECENT_MS)) + eraseForGood(tables, isOld('ts'), ts, aheadTs)
}
