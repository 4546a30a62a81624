import { type Key, kindsThatAre, type Session, type StoredEvent } from '@agent-sync/bus'
import { type Envelope, isSameSession, lastTime } from '@agent-sync/contract'
import { type Activity, activityOf } from '@agent-sync/handoff'
import { isRunning } from '@agent-sync/ledger'
import { identify } from './caller.ts'
import type { Sync } from './sync.ts'
import type { Viewer } from './viewer.ts'

/** When this family took over each other one, by the number of its root session. */
export const TAKEOVERS: Key<Record<number, number>> = 'takeovers'

const LAST_EVENTS = 24

export function activityAt({ bus }: Sync, session: Session, ts: number): Activity {
  const last = bus.allEvents.search({ sessions: [session.id], limit: LAST_EVENTS })
  return activityOf(last.map((event) => event.envelope).reverse(), ts)
}

/** For a command with no end, the records that tell how its turn went on. */
export function turnsSince({ bus }: Sync, { envelope, session }: StoredEvent): Envelope[] {
  return envelope.kind === 'command' && envelope.status === 'running'
    ? bus.allEvents.turnsAfter(session, envelope.ts)
    : []
}

export function stillRuns(sync: Sync, event: StoredEvent): boolean {
  return event.envelope.kind === 'command' && isRunning(event.envelope, turnsSince(sync, event), sync.now()) !== 'no'
}

/** The sessions that this one was forked from, each with the time up to which it shares their history. */
export function forkPoints({ bus, now }: Sync, session: Session): Map<number, number> {
  const points = new Map<number, number>()
  for (let fork = session; fork.forkOf !== null && !points.has(fork.forkOf); fork = bus.sessions.get(fork.forkOf))
    points.set(fork.forkOf, fork.firstTs ?? now())
  return points
}

/**
 * Tells a peer's work from that of other sessions which the viewer already has, or has left behind: a
 * predecessor's, that of a session it was forked from, and that of one it took over. What still runs always counts.
 */
export function createPeerTest(sync: Sync, { family: [root] }: Viewer): (event: StoredEvent) => boolean {
  const knownUntil = new Map<number, number>()
  return (event) => {
    if (!root) return true
    if (!knownUntil.has(event.session)) knownUntil.set(event.session, inheritedUntil(sync, root, event.session))
    const { envelope } = event
    // The end of a command is news, and that of a claim which never bound the viewer is not.
    const ts = envelope.kind === 'command' ? lastTime(envelope) : envelope.ts
    return ts > knownUntil.get(event.session)! || stillRuns(sync, event)
  }
}

/** Up to when the other session's work is as good as the viewer's own. */
function inheritedUntil(sync: Sync, root: Session, session: number): number {
  const { sessions } = sync.bus
  const other = sessions.rootOf(sessions.get(session))
  // What a program did without naming its session may well be the viewer's.
  if (isSameSession(other, identify(sync, { participant: root.participant, cwd: other.cwd }))) return Infinity

  const startTs = root.firstTs ?? sync.now()
  return Math.max(
    isPredecessor(sync, other, root, startTs) ? startTs : -Infinity,
    forkPoints(sync, root).get(other.id) ?? -Infinity,
    sessions.state(root, TAKEOVERS)?.[other.id] ?? -Infinity,
  )
}

function isPredecessor(sync: Sync, other: Session, root: Session, startTs: number): boolean {
  if (other.participant !== root.participant) return false
  const family = sync.bus.sessions.withSubagents(other)
  const sessions = family.map(({ id }) => id)
  if (sync.bus.allEvents.search({ sessions, kinds: kindsThatAre('action'), sinceTs: startTs, limit: 1 }).length > 0)
    return false
  return family.every((member) => activityAt(sync, member, sync.now()) !== 'working')
}
