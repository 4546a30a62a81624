// Applying the `exclude` setting to what is stored. Whole sessions are hidden at once. Finding other sessions' calls
// that name an excluded project takes a sweep of every event, and until that ends, queries test each row themselves.
import { isDeepStrictEqual } from 'node:util'
import type { Envelope } from '@agent-sync/contract'
import { LIST } from './database.ts'
import type { Key } from './meta.ts'
import { refresh, REREADABLE } from './modes.ts'
import { EVENT_COLUMNS, EVENT_JOINS, type EventRow, fromRow } from './rows.ts'
import type { Session } from './sessions.ts'
import type { Tables } from './tables.ts'

/** Of a session whose files hold more than the store, so that they are read again when a pattern is removed. */
export const LACKS_EXCLUDED: Key<true> = 'lacksExcluded'

/** Set while the events below that row have not been held against the setting. `round` tells one sweep from the next. */
const SWEEP: Key<{ belowId: number; round: number; hasErased: boolean }> = 'sweep'
/** Few enough that no other writer waits long. */
const SWEEP_ROWS = 1000

const IN_EXCLUDED = `WITH RECURSIVE inside (id) AS (
    SELECT id FROM sessions WHERE cwd IN folders OR startCwd IN folders OR project IN (SELECT id FROM projects WHERE excluded)
    UNION SELECT s.id FROM inside JOIN sessions s ON s.parent = inside.id
  ), folders AS ${LIST}`

type FolderTest = (folder: string) => boolean
/** Finds what other projects' sessions did in an excluded one. Absent when the setting is empty. */
type EventTest = ((envelope: Envelope) => boolean) | undefined

export function createExcluding(tables: Tables) {
  const { db, meta, sessions, projects, cursors, removal, screen } = tables
  const idsOf = (rows: readonly { id: number }[]) => JSON.stringify(rows.map(({ id }) => id))

  function rowTest(touches: EventTest): (row: EventRow) => boolean {
    const excluded = new Set(db.all<{ id: number }>('SELECT id FROM projects WHERE excluded').map(({ id }) => id))
    return (row) => excluded.has(row.elsewhere ?? 0) || (touches?.(fromRow(row).envelope) ?? false)
  }

  function dropSessions(folders: string): void {
    const drop = "UPDATE sessions SET dropped = 'excluded', hidden = 1 WHERE dropped IS NULL AND id IN inside"
    const lift = "UPDATE sessions SET dropped = NULL, hidden = 0 WHERE dropped = 'excluded' AND id NOT IN inside"
    db.run(`${IN_EXCLUDED} ${drop}`, folders)
    for (const session of db.all<Session>(`${IN_EXCLUDED} ${lift} RETURNING *`, folders)) {
      refresh(tables, session)
      sessions.setState(session, LACKS_EXCLUDED, true)
    }
  }

  /** Notes and live events that the sweep has hidden. */
  function showAgain(isExcluded: (row: EventRow) => boolean): void {
    const hidden = db.all<EventRow>(
      `SELECT ${EVENT_COLUMNS} FROM events e INDEXED BY excluded_events ${EVENT_JOINS} WHERE excluded AND dropped IS NULL`,
    )
    db.run(`UPDATE events SET excluded = 0 WHERE id IN ${LIST}`, idsOf(hidden.filter((row) => !isExcluded(row))))
  }

  /** The quick part of a change to the setting. It erases nothing, and every connection must then call `screenWith`. */
  function hide(isExcluded: FolderTest, touches: EventTest): void {
    // Outside the lock, since it asks the disk about each folder. A session that is stored meanwhile is screened.
    const folders = db
      .all<{ cwd: string | null }>('SELECT cwd FROM sessions UNION SELECT startCwd FROM sessions')
      .flatMap(({ cwd }) => (cwd && isExcluded(cwd) ? cwd : []))
    db.write(() => {
      const excluded = projects.all().filter(({ path }) => isExcluded(path))
      db.run(`UPDATE projects SET excluded = id IN ${LIST}`, idsOf(excluded))
      dropSessions(JSON.stringify(folders))
      showAgain(rowTest(touches))
      meta.touchVisibility()
      const belowId = touches || folders.length + excluded.length > 0 ? Number.MAX_SAFE_INTEGER : 0
      const hasErased = meta.get(SWEEP)?.hasErased ?? false
      meta.set(SWEEP, belowId > 0 || hasErased ? { belowId, round: meta.visibility(), hasErased } : undefined)
    })
  }

  /** Erases what is excluded among the next thousand events. False once there are no more. */
  function sweep(touches: EventTest): boolean {
    const state = meta.get(SWEEP)
    if (!state) return false
    const rows = db.all<EventRow & Pick<Session, 'dropped'>>(
      `SELECT ${EVENT_COLUMNS}, dropped FROM events e ${EVENT_JOINS} WHERE e.id < ? ORDER BY e.id DESC LIMIT ${SWEEP_ROWS}`,
      state.belowId,
    )
    const dropped = rows.filter((row) => row.dropped === 'excluded')
    const touching = rows.filter((row) => row.dropped === null).filter(rowTest(touches))
    db.write(() => {
      if (!isDeepStrictEqual(meta.get(SWEEP), state)) return
      for (const session of new Set(touching.map((row) => row.session)))
        sessions.setState(sessions.get(session), LACKS_EXCLUDED, true)
      db.run(`UPDATE events SET excluded = 1 WHERE id IN ${LIST}`, idsOf(touching))
      const erased = removal.remove(`id IN ${LIST} AND ${REREADABLE}`, idsOf([...dropped, ...touching]))
      const hasErased = state.hasErased || erased > 0
      const isLast = rows.length < SWEEP_ROWS
      meta.set(SWEEP, isLast ? undefined : { ...state, belowId: rows.at(-1)!.id, hasErased })
      if (isLast && hasErased) removal.noteErased()
    })
    return true
  }

  /** Has those files read again of which something was left out or erased. */
  function rereadExcluded(): void {
    db.write(() => {
      const lacking = db.all<{ session: number }>('DELETE FROM states WHERE name = ? RETURNING session', LACKS_EXCLUDED)
      cursors.rewindAllOf(lacking.map(({ session }) => session))
    })
  }

  return {
    hide,
    sweep,
    rereadExcluded,
    isSweeping: () => meta.get(SWEEP) !== undefined,

    /** While a sweep is unfinished, this connection's queries leave out what it would. */
    screenWith(touches: EventTest): void {
      screen.set(meta.get(SWEEP) && rowTest(touches))
    },

    /** All of it at once: hides, erases and scrubs. */
    exclude(isExcluded: FolderTest, touches?: EventTest): void {
      hide(isExcluded, touches)
      while (sweep(touches));
      removal.scrubIfDue()
    },
  }
}
