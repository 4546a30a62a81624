import { type Key, kindsThatAre, type Session, type StoredEvent } from '@agent-sync/bus'
import { isSameSession, lastTime } from '@agent-sync/contract'
import type { Processes } from '@agent-sync/ledger'
import { activityOfFamily, runningState } from './activity.ts'
import { identify } from './caller.ts'
import { authorOf, familyIds } from './family.ts'
import { processesOf } from './processes.ts'
import { MAX_AHEAD_MS, type Sync } from './sync.ts'
import type { Viewer } from './viewer.ts'

/** When this family took over or replaced each other one, by the number of its root session. */
export const TAKEOVERS: Key<Record<number, number>> = 'takeovers'

/**
 * Whose another session's event is to the viewer. It is as good as its `own` if the viewer was forked with it or took
 * it over. A `predecessor` is a chat of the same program that has been idle since before the viewer began.
 */
export type Relation = 'peer' | 'predecessor' | 'own'

export function stillRuns(sync: Sync, event: StoredEvent, processes = processesOf(sync, { isQuick: true })): boolean {
  return runningState(sync, event, processes) !== 'no'
}

/** The sessions that this one was forked from, each with the time up to which it shares their history. */
export function forkPoints({ bus, now }: Sync, session: Session): Map<number, number> {
  const points = new Map<number, number>()
  for (let fork = session; fork.forkOf !== null && !points.has(fork.forkOf); fork = bus.sessions.get(fork.forkOf))
    points.set(fork.forkOf, fork.firstTs ?? now())
  return points
}

/** Whether an event concerns the viewer: it is a peer's, or a note or a claim that a predecessor left. */
export function createPeerTest(sync: Sync, viewer: Viewer): (event: StoredEvent) => boolean {
  const relationOf = createRelationReader(sync, viewer, processesOf(sync, { isQuick: true }))
  return (event) => {
    const { kind } = event.envelope
    const relation = relationOf(event)
    return relation === 'peer' || (relation === 'predecessor' && (kind === 'note' || kind === 'claim'))
  }
}

/** What still runs is always a peer's. */
export function createRelationReader(sync: Sync, { family: [root] }: Viewer, processes: Required<Processes>) {
  const known = new Map<number, { own: number; predecessor: number }>()
  return (event: StoredEvent): Relation => {
    if (!root) return 'peer'
    const until = known.get(event.session) ?? relationsUntil(sync, root, event.session, processes)
    known.set(event.session, until)
    const { envelope } = event
    const ts = envelope.kind === 'command' ? lastTime(envelope) : envelope.ts
    if (ts > Math.max(until.own, until.predecessor) || stillRuns(sync, event, processes)) return 'peer'
    return ts <= until.own ? 'own' : 'predecessor'
  }
}

/** Up to when the other session's work is the viewer's own, and up to when a predecessor's. */
function relationsUntil(sync: Sync, root: Session, session: number, processes: Processes) {
  const { sessions, allEvents } = sync.bus
  const other = authorOf(sync, { session })
  // What a program did without naming its session may well be the viewer's.
  if (isSameSession(other, identify(sync, { participant: root.participant, cwd: other.cwd })))
    return { own: Infinity, predecessor: -Infinity }

  const startTs = root.firstTs ?? sync.now()
  const isPredecessor =
    other.participant === root.participant &&
    startTs < sync.now() + MAX_AHEAD_MS &&
    allEvents.search({ sessions: familyIds(sync, other), kinds: kindsThatAre('action'), sinceTs: startTs, limit: 1 })
      .length === 0 &&
    activityOfFamily(sync, other, processes).activity !== 'working'
  const inheritedAt = [forkPoints(sync, root).get(other.id), sessions.state(root, TAKEOVERS)?.[other.id]]
  return {
    own: Math.max(...inheritedAt.map((ts) => ts ?? -Infinity)),
    predecessor: isPredecessor ? startTs : -Infinity,
  }
}
