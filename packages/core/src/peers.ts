import type { EventFilter, Session, StoredEvent } from '@agent-sync/bus'
import { type Activity, activityOf } from '@agent-sync/handoff'
import { isRunning } from '@agent-sync/ledger'
import { USER, type Viewer } from './caller.ts'
import type { Sync } from './sync.ts'

/** When this family took over each other one, by the number of its root session. */
export type Takeovers = Record<number, number>
export const TAKEOVERS_PREFERENCE = 'takeovers'

const LAST_EVENTS = 24

/** Leaves out the viewer's own family, and programs that it does not hear from. The person is always heard. */
export function othersFilter({ family, participants }: Viewer): EventFilter {
  return { exceptSessions: family.map(({ id }) => id), participants: participants && [...participants, USER] }
}

export function activityAt({ bus }: Sync, session: Session, ts: number): Activity {
  const last = bus.events.search({ sessions: [session.id], limit: LAST_EVENTS })
  return activityOf(last.map((event) => event.envelope).reverse(), ts)
}

export function stillRuns({ bus, now }: Sync, { envelope, session }: StoredEvent): boolean {
  if (envelope.kind !== 'command') return false
  const later = envelope.status === 'running' ? bus.events.turnsAfter(session, envelope.ts) : []
  return isRunning(envelope, later, now()) !== 'no'
}

/**
 * Tells a peer's work from that of other sessions which the viewer already has, or has left behind: a
 * predecessor's, that of a session it was forked from, and that of one it took over. What still runs always counts.
 */
export function createPeerTest(sync: Sync, { family: [root] }: Viewer): (event: StoredEvent) => boolean {
  if (!root) return () => true
  const { sessions } = sync.bus
  const takeovers = sessions.preference<Takeovers>(root, TAKEOVERS_PREFERENCE) ?? {}
  const startTs = root.firstTs ?? sync.now()
  const knownUntil = new Map<number, number>()

  function isPredecessor(other: Session): boolean {
    if (other.participant !== root!.participant) return false
    const family = sessions.withSubagents(other)
    return (
      family.every((member) => (member.lastTs ?? 0) < startTs) &&
      family.every((member) => activityAt(sync, member, startTs) !== 'working')
    )
  }

  function forkedAt(other: Session): number {
    const seen = new Set<number>()
    for (let fork = root!; fork.forkOf !== null && !seen.has(fork.id); fork = sessions.get(fork.forkOf)) {
      if (fork.forkOf === other.id) return fork.firstTs ?? startTs
      seen.add(fork.id)
    }
    return -Infinity
  }

  return (event) => {
    let until = knownUntil.get(event.session)
    if (until === undefined) {
      const other = sessions.rootOf(sessions.get(event.session))
      until = isPredecessor(other) ? Infinity : Math.max(takeovers[other.id] ?? -Infinity, forkedAt(other))
      knownUntil.set(event.session, until)
    }
    return event.envelope.ts > until || stillRuns(sync, event)
  }
}
