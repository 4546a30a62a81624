import { createCursors } from './cursors.ts'
import type { Database } from './database.ts'
import { createEvents } from './events.ts'
import { createHolds } from './holds.ts'
import { createMeta } from './meta.ts'
import { createProjects } from './projects.ts'
import { createRemoval } from './removal.ts'
import { createScreen } from './screen.ts'
import { createSessions } from './sessions.ts'
import { createPolicy } from './visibility.ts'
import { createWithheld } from './withheld.ts'

export type Tables = ReturnType<typeof createTables>

/** The parts of the store, for the code that works on several of them. */
export function createTables(db: Database, now: () => number) {
  const meta = createMeta(db)
  const sessions = createSessions(db)
  const withheld = createWithheld(db)
  const screen = createScreen(db)
  return {
    screen,
    db,
    now,
    meta,
    sessions,
    withheld,
    projects: createProjects(db),
    cursors: createCursors(db),
    events: createEvents(db, screen, true),
    holds: createHolds(db, sessions, now),
    removal: createRemoval(db, meta),
    policy: createPolicy(db, meta, sessions, withheld),
  }
}
