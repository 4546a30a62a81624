import { LIVE_SOURCE } from '@agent-sync/contract'
import type { SQLInputValue } from 'node:sqlite'
import { type Database, pause } from './database.ts'
import type { Meta } from './meta.ts'
import { type Mode, modeAt, type ModeHistory, shares } from './mode-history.ts'
import type { Projects } from './projects.ts'
import { MAX_FAMILY_DEPTH, type Session, type Sessions } from './sessions.ts'

const CHECKPOINT_TRIES = 200

type Lineage = Pick<Session, 'id' | 'parent' | 'forkOf' | 'firstTs'>

export type Privacy = ReturnType<typeof createPrivacy>

/** Modes, exclusion and forgetting: everything that keeps work out of the store or out of sight. */
export function createPrivacy(db: Database, meta: Meta, sessions: Sessions, projects: Projects) {
  /** A sub-agent follows its parent, and a fork starts in its origin's mode, until each gets a mode of its own. */
  function history(session: Lineage, depth = 0): ModeHistory {
    const own = db.all<ModeHistory[number]>('SELECT ts, mode FROM modes WHERE session = ? ORDER BY ts', session.id)
    const source = session.parent ?? session.forkOf
    if (source === null || depth >= MAX_FAMILY_DEPTH) return own
    const theirs = history(sessions.get(source), depth + 1)
    const inherited =
      session.parent === null ? [{ ts: -Infinity, mode: modeAt(theirs, session.firstTs ?? Infinity) }] : theirs
    return [...inherited.filter((change) => change.ts < (own[0]?.ts ?? Infinity)), ...own]
  }

  function remove(where: string, ...values: SQLInputValue[]): number {
    const doomed = `SELECT id FROM events WHERE ${where}`
    if (!db.get(doomed, ...values)) return 0
    db.exec('PRAGMA secure_delete = on')
    db.run(`DELETE FROM words WHERE rowid IN (${doomed})`, ...values)
    db.run(`DELETE FROM marks WHERE event IN (${doomed})`, ...values)
    db.run(`DELETE FROM stops WHERE evidence IN (${doomed})`, ...values)
    const removed = db.run(`DELETE FROM events WHERE ${where}`, ...values)
    db.run('DELETE FROM visits WHERE NOT EXISTS (SELECT 1 FROM events WHERE session = visits.session)')
    meta.touchVisibility()
    return removed
  }

  /** Brings a session and its heirs in line with their modes, and with their parent's fate. */
  function refresh(session: Session, isNewLink = false, depth = 0): void {
    const changes = history(session)
    const parentDropped = session.parent === null ? null : sessions.get(session.parent).dropped
    session.dropped ??= parentDropped
    const hidden = Number(session.dropped !== null || !shares(modeAt(changes, Infinity)))
    if (hidden !== session.hidden) meta.touchVisibility()
    session.hidden = hidden
    sessions.save(session)

    // A sub-agent's file can be read before anything says whose it is.
    if (isNewLink && session.dropped) removeRereadable('session = ?', session.id)
    for (const [index, { ts, mode }] of (isNewLink ? changes : []).entries()) {
      if (!shares(mode))
        remove('session = ? AND ts >= ? AND ts < ?', session.id, ts, changes[index + 1]?.ts ?? Infinity)
    }
    if (depth < MAX_FAMILY_DEPTH) for (const heir of sessions.heirsOf(session)) refresh(heir, isNewLink, depth + 1)
  }

  /** Notes and a host's live events exist only here, so a mistaken `exclude` hides them and no more. */
  function removeRereadable(where: string, ...values: SQLInputValue[]): number {
    return remove(`${where} AND source NOT IN (SELECT id FROM sources WHERE name = '${LIVE_SOURCE}')`, ...values)
  }

  /** Deleted text lingers in the search index, in free pages and in the write-ahead log. */
  function scrub(): boolean {
    db.exec("INSERT INTO words (words) VALUES ('optimize')")
    db.exec('VACUUM')
    for (let tries = 0; tries < CHECKPOINT_TRIES; tries++, pause(10)) {
      if (db.get<{ busy: number }>('PRAGMA wal_checkpoint(truncate)')!.busy === 0) return true
    }
    return false
  }

  return {
    history: (session: Lineage) => history(session),
    modeOf: (session: Session) => modeAt(history(session), Infinity),
    refresh: (session: Session, isNewLink: boolean) => refresh(session, isNewLink),
    /** Nothing with an earlier record time is stored or shown. */
    forgottenBefore: () => meta.get<number>('forgottenBefore') ?? -Infinity,

    setMode(session: Session, mode: Mode, ts: number): void {
      db.write(() => {
        // The newest switch must be the last in the history, even if the clock has stepped back.
        const at = Math.max(ts, history(session).at(-1)?.ts ?? ts)
        db.run('INSERT OR REPLACE INTO modes VALUES (?, ?, ?)', session.id, at, mode)
        refresh(sessions.get(session.id))
      })
    },

    /** Removes sessions for good, with their sub-agents, or all that is older than a time. */
    forget(what: { session: Session } | { beforeTs: number }): { events: number; scrubbed: boolean } {
      const events = db.write(() => {
        if ('beforeTs' in what) {
          meta.set('forgottenBefore', Math.max(what.beforeTs, meta.get<number>('forgottenBefore') ?? 0))
          db.run('DELETE FROM stops WHERE ts < ?', what.beforeTs)
          return remove('ts < ?', what.beforeTs)
        }
        let removed = 0
        for (const member of sessions.withSubagents(what.session)) {
          sessions.save({ ...member, cwd: '', branch: null, dropped: 'forgotten', hidden: 1 })
          db.run('DELETE FROM stops WHERE session = ?', member.id)
          db.run('DELETE FROM preferences WHERE session = ?', member.id)
          removed += remove('session = ?', member.id)
        }
        return removed
      })
      return { events, scrubbed: scrub() }
    },

    /** Applies a changed `exclude` setting to what is stored. */
    exclude(isExcluded: (folder: string) => boolean): void {
      const removed = db.write(() => {
        for (const { id, path } of projects.all())
          db.run('UPDATE projects SET excluded = ? WHERE id = ?', Number(isExcluded(path)), id)
        const before = db.all<{ id: number }>(
          "UPDATE sessions SET dropped = NULL WHERE dropped = 'excluded' RETURNING id",
        )
        const now = sessions
          .all()
          .filter(
            ({ dropped, cwd, project }) =>
              !dropped && cwd && (isExcluded(cwd) || (project !== null && isExcluded(projects.get(project)!.path))),
          )
        for (const session of now) sessions.save({ ...session, dropped: 'excluded' })
        for (const { id } of [...before, ...now]) refresh(sessions.get(id))
        meta.touchVisibility()
        return removeRereadable(
          "(session IN (SELECT id FROM sessions WHERE dropped = 'excluded') OR elsewhere IN (SELECT id FROM projects WHERE excluded))",
        )
      })
      if (removed > 0) scrub()
    },
  }
}
