// Applying the `exclude` setting to what is stored.
import type { Envelope } from '@agent-sync/contract'
import { refresh, REREADABLE } from './modes.ts'
import { EVENT_COLUMNS, EVENT_JOINS, type EventRow, firstIdAt, fromRow } from './rows.ts'
import type { Session } from './sessions.ts'
import type { Tables } from './tables.ts'

const EXCLUDED = "(excluded OR session IN (SELECT id FROM sessions WHERE dropped = 'excluded'))"
const MARK_EXCLUDED = `UPDATE events SET excluded = NOT excluded
  WHERE excluded != (id IN (SELECT value FROM json_each(?)) OR coalesce(elsewhere, 0) IN (SELECT id FROM projects WHERE excluded))`

type FolderTest = (folder: string) => boolean

export function createExcluding(tables: Tables) {
  const { db, meta, sessions, projects, removal } = tables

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

  function isInExcluded({ cwd, startCwd, project }: Session, isExcluded: FolderTest): boolean {
    return [cwd, startCwd, project !== null && projects.get(project)!.path].some(
      (folder) => folder && isExcluded(folder),
    )
  }

  /** Returns the sessions that were not dropped before. */
  function dropExcluded(isExcluded: FolderTest): Session[] {
    const dropped = sessions.all().filter((session) => !session.dropped && isInExcluded(session, isExcluded))
    for (const session of dropped) sessions.save({ ...session, dropped: 'excluded' })
    return dropped
  }

  return {
    /** The quick part of `exclude`: hides whole sessions, and others' events since a time. It erases and lifts nothing. */
    hide(isExcluded: FolderTest, touches: (envelope: Envelope) => boolean, sinceTs: number): void {
      const touching = eventsThat(touches, sinceTs)
      db.write(() => {
        for (const { id, path } of projects.all())
          if (isExcluded(path)) db.run('UPDATE projects SET excluded = 1 WHERE id = ?', id)
        for (const { id } of dropExcluded(isExcluded)) refresh(tables, sessions.get(id))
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
        for (const { id } of [...before, ...dropExcluded(isExcluded)]) refresh(tables, sessions.get(id))
        db.run(MARK_EXCLUDED, JSON.stringify(touching))
        meta.touchVisibility()
        removal.erase(`${EXCLUDED} AND ${REREADABLE}`)
      })
      removal.scrubIfDue()
    },
  }
}
