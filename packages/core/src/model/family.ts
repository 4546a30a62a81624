import type { Session } from '@agent-sync/bus'
import type { Sync } from './sync.ts'

/** The root session behind an event or a stop. A sub-agent's work counts as its root's. */
export function authorOf({ bus }: Sync, { session }: { session: number }): Session {
  return bus.sessions.rootOf(bus.sessions.get(session))
}

/** The row numbers of a session and its sub-agents. */
export function familyIds({ bus }: Sync, session: Session): number[] {
  return bus.sessions.withSubagents(session).map(({ id }) => id)
}
