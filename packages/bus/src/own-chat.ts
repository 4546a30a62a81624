// The one way to a private chat's hidden rows. It is for the person who sits at that very chat, and never for a model.
import type { Kind } from '@agent-sync/contract/internal'
import { type Database, LIST } from './database.ts'
import { EVENT_COLUMNS, type EventRow, firstIdAt, fromRow } from './rows.ts'
import { byEvent, LIMIT } from './select.ts'
import type { Stop } from './stops.ts'

export type OwnChat = ReturnType<typeof createOwnChat>

export function createOwnChat(db: Database) {
  return {
    /** What it shared before it went private, newest first. */
    events: (sessions: readonly number[], query: { kinds: readonly Kind[]; sinceTs: number; limit: number }) =>
      db
        .all<EventRow>(
          `SELECT ${EVENT_COLUMNS} FROM ${byEvent('INDEXED BY events_by_session')}
           WHERE e.session IN ${LIST} AND e.id >= ? AND e.kind IN ${LIST} AND s.dropped IS NULL AND NOT e.excluded
           ORDER BY e.id DESC ${LIMIT}`,
          JSON.stringify(sessions),
          firstIdAt(query.sinceTs),
          JSON.stringify(query.kinds),
          query.limit,
        )
        .map(fromRow),

    /** Newest first. Those from a private time have no subject. */
    stops: (sessions: readonly number[], limit: number) =>
      db.all<Stop>(
        `SELECT session, evidence, ts, rule, call, subject FROM stops WHERE session IN ${LIST} ORDER BY id DESC ${LIMIT}`,
        JSON.stringify(sessions),
        limit,
      ),
  }
}
