import type { Envelope } from '@agent-sync/contract'
import { LIVE_SOURCE } from '@agent-sync/contract/internal'
import type { Entry } from './append.ts'
import type { Database } from './database.ts'
import { identify } from './identify.ts'
import type { Meta } from './meta.ts'
import { type Mode, modeAt, shares } from './mode-history.ts'
import type { Projects } from './projects.ts'
import type { Removal } from './removal.ts'
import { EVENT_COLUMNS, EVENT_JOINS, type EventRow, firstIdAt, fromRow } from './rows.ts'
import { BLANK_SESSION, type Session, type Sessions } from './sessions.ts'
import { FORGOTTEN_BEFORE, type Policy, type Visibility } from './visibility.ts'

/** Notes and a host's live events exist only here, so a mistaken `exclude` hides them and no more. */
const REREADABLE = `source NOT IN (SELECT id FROM sources WHERE name = '${LIVE_SOURCE}')`
const EXCLUDED = "(excluded OR session IN (SELECT id FROM sessions WHERE dropped = 'excluded'))"
const MARK_EXCLUDED = `UPDATE events SET excluded = NOT excluded
  WHERE excluded != (id IN (SELECT value FROM json_each(?)) OR coalesce(elsewhere, 0) IN (SELECT id FROM projects WHERE excluded))`

type FolderTest = (folder: string) => boolean

interface Tables {
  db: Database
  meta: Meta
  sessions: Sessions
  projects: Projects
  policy: Policy
  removal: Removal
}

export type Privacy = ReturnType<typeof createPrivacy>

/** Modes, exclusion and forgetting: everything that keeps work out of the store or out of sight. */
export function createPrivacy({ db, meta, sessions, projects, policy, removal }: Tables) {
  const { historyOf, visibilityOf } = policy
  const forgottenBefore = () => meta.get(FORGOTTEN_BEFORE) ?? -Infinity

  /** Brings a session and its heirs in line with their modes and their parent's fate. Returns them all. */
  function refresh(first: Session): Session[] {
    // A map visits what is added while it is walked, and each session once, even in a cycle.
    const family = new Map([[first.id, first]])
    for (const session of family.values()) {
      if (session.parent !== null) session.dropped ??= sessions.get(session.parent).dropped
      const hidden = Number(visibilityOf(session).hiddenAs !== null)
      if (hidden !== session.hidden) meta.touchVisibility()
      session.hidden = hidden
      sessions.save(session)
      for (const heir of sessions.heirsOf(session)) if (!family.has(heir.id)) family.set(heir.id, heir)
    }
    return [...family.values()]
  }

  function erasePrivateWork(session: Session): void {
    if (session.dropped === 'forgotten') removal.erase('session = ?', session.id)
    else if (session.dropped) removal.erase(`session = ? AND ${REREADABLE}`, session.id)
    const changes = historyOf(session)
    for (const [index, { ts, mode }] of changes.entries()) {
      const endTs = changes[index + 1]?.ts ?? Infinity
      if (!shares(mode)) removal.erase('session = ? AND ts >= ? AND ts < ?', session.id, ts, endTs)
    }
  }

  function forgetSession(session: Session): number {
    let removed = 0
    for (const member of sessions.withSubagents(session)) {
      sessions.save({ ...member, cwd: '', branch: null, dropped: 'forgotten', hidden: 1 })
      for (const table of ['stops', 'states', 'read_hashes'])
        db.run(`DELETE FROM ${table} WHERE session = ?`, member.id)
      removed += removal.erase('session = ?', member.id)
    }
    return removed
  }

  function forgetBefore(ts: number): number {
    meta.set(FORGOTTEN_BEFORE, Math.max(ts, forgottenBefore()))
    db.run('DELETE FROM stops WHERE ts < ?', ts)
    db.run('DELETE FROM read_hashes WHERE ts < ?', ts)
    db.run('DELETE FROM visits WHERE lastTs < ?', ts)
    db.run('UPDATE sessions SET branch = NULL WHERE lastTs < ?', ts)
    return removal.erase('ts < ?', ts)
  }

  function eventsThat(matches: (envelope: Envelope) => boolean, sinceTs = 0): number[] {
    const ids: number[] = []
    db.each<EventRow>(
      `SELECT ${EVENT_COLUMNS} FROM events e ${EVENT_JOINS} WHERE e.id >= ${firstIdAt(sinceTs)}`,
      (row) => {
        if (matches(fromRow(row).envelope)) ids.push(row.id)
      },
    )
    return ids
  }

  function isInExcluded({ cwd, project }: Session, isExcluded: FolderTest): boolean {
    return (cwd !== '' && isExcluded(cwd)) || (project !== null && isExcluded(projects.get(project)!.path))
  }

  /** Returns the sessions that were not dropped before. */
  function dropExcluded(isExcluded: FolderTest): Session[] {
    const dropped = sessions.all().filter((session) => !session.dropped && isInExcluded(session, isExcluded))
    for (const session of dropped) sessions.save({ ...session, dropped: 'excluded' })
    return dropped
  }

  return {
    history: (session: Session) => historyOf(session),
    modeOf: (session: Session) => modeAt(historyOf(session), Infinity),
    mayHavePrivateParent: policy.mayHavePrivateParent,
    /** Nothing with an earlier record time is stored or shown. */
    forgottenBefore,
    /** Finishes taking erased text off the disk. It rewrites the file, so it is not for a caller with a deadline. */
    scrubIfDue: () => removal.scrubIfDue(),

    /** Saves a session's new parent, origin or fate. Its work can be read before anything says whose it is. */
    relink(session: Session): void {
      for (const member of refresh(session)) erasePrivateWork(member)
    },

    /** How the entries of one session would be treated, also if the store does not know it. Nothing is written. */
    preview(entries: readonly Entry[], parent?: Visibility): Visibility {
      const { participant, sessionId } = entries[0]!.envelope
      const known = sessions.find({ participant, sessionId }) ?? { ...BLANK_SESSION, id: 0, participant, sessionId }
      const { session } = identify(known, entries, {
        session: (ref) => sessions.find(ref)?.id,
        project: ({ key }) => projects.find(key)?.id,
      })
      return visibilityOf(session, parent)
    },

    setMode(session: Session, mode: Mode, ts: number): void {
      db.write(() => {
        const current = sessions.get(session.id)
        // The newest switch must be the last in the history, even if the clock has stepped back.
        const at = Math.max(ts, historyOf(current).at(-1)?.ts ?? ts)
        db.run('INSERT OR REPLACE INTO modes VALUES (?, ?, ?)', session.id, at, mode)
        refresh(current)
        for (const subagent of db.all<Session>('SELECT * FROM sessions WHERE unclaimed AND parent IS NULL'))
          refresh(subagent)
      })
    },

    /** Removes a session with its sub-agents, or all that is older than a time, for good. */
    forget(what: { session: Session } | { beforeTs: number }): { events: number; scrubbed: boolean } {
      const events = db.write(() => ('session' in what ? forgetSession(what.session) : forgetBefore(what.beforeTs)))
      return { events, scrubbed: removal.scrub() }
    },

    /** The quick part of `exclude`: hides whole sessions, and others' events since a time. It erases and lifts nothing. */
    hide(isExcluded: FolderTest, touches: (envelope: Envelope) => boolean, sinceTs: number): void {
      const touching = eventsThat(touches, sinceTs)
      db.write(() => {
        for (const { id, path } of projects.all())
          if (isExcluded(path)) db.run('UPDATE projects SET excluded = 1 WHERE id = ?', id)
        for (const { id } of dropExcluded(isExcluded)) refresh(sessions.get(id))
        db.run('UPDATE events SET excluded = 1 WHERE id IN (SELECT value FROM json_each(?))', JSON.stringify(touching))
        meta.touchVisibility()
      })
    },

    /** Applies a changed `exclude` setting to what is stored. `touches` finds what other projects' sessions did there. */
    exclude(isExcluded: FolderTest, touches?: (envelope: Envelope) => boolean): void {
      // Outside the lock, since it may parse every command.
      const touching = touches ? eventsThat(touches) : []
      db.write(() => {
        for (const { id, path } of projects.all())
          db.run('UPDATE projects SET excluded = ? WHERE id = ?', Number(isExcluded(path)), id)
        const before = db.all<{ id: number }>(
          "UPDATE sessions SET dropped = NULL WHERE dropped = 'excluded' RETURNING id",
        )
        for (const { id } of [...before, ...dropExcluded(isExcluded)]) refresh(sessions.get(id))
        db.run(MARK_EXCLUDED, JSON.stringify(touching))
        meta.touchVisibility()
        removal.erase(`${EXCLUDED} AND ${REREADABLE}`)
      })
      removal.scrubIfDue()
    },
  }
}
