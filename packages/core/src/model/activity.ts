// Whether a session is at work. Every view asks here.
import type { Session, StoredEvent } from '@agent-sync/bus'
import type { Envelope } from '@agent-sync/contract'
import { formatTime, type Kind } from '@agent-sync/contract/internal'
import { activityOf, isRunning, MAX_RUN_MS, type Processes } from '@agent-sync/ledger'
import { processesOf } from './processes.ts'
import { MAX_AHEAD_MS, type Sync } from './sync.ts'

export interface SessionActivity {
  activity: 'working' | 'idle' | 'failed'
  /** Why it is idle, if its turn did not end as usual. With `no-sign-of-life` it may be at work for all we can tell. */
  idleReason?: 'interrupted' | 'no-sign-of-life'
  /** With `no-sign-of-life`, the time of the last. */
  lastSignAt?: number
}

const LAST_EVENTS = 24
const TURN_KINDS: Kind[] = ['prompt', 'answer', 'command', 'edit', 'read', 'tool', 'plan', 'turn', 'heartbeat']

/** A session that waits for its sub-agent writes nothing itself, so it works while that does. */
export function activityOfFamily(sync: Sync, root: Session, processes: Processes = processesOf(sync)): SessionActivity {
  const [own = root, ...subagents] = sync.bus.sessions.withSubagents(root)
  const isWaiting = subagents.some(
    (subagent) =>
      (subagent.lastTs ?? 0) > (own.lastTs ?? 0) && activityOfOne(sync, subagent, processes).activity === 'working',
  )
  return isWaiting ? { activity: 'working' } : activityOfOne(sync, own, processes)
}

function activityOfOne(sync: Sync, session: Session, processes: Processes): SessionActivity {
  const beforeTs = sync.now() + MAX_AHEAD_MS
  const last = sync.bus.allEvents.search({ sessions: [session.id], kinds: TURN_KINDS, beforeTs, limit: LAST_EVENTS })
  const { activity, lastSignAt } = activityOf(last.map(({ envelope }) => envelope).reverse(), sync.now(), processes)
  if (activity === 'interrupted') return { activity: 'idle', idleReason: 'interrupted' }
  if (activity !== 'unknown') return { activity }
  if (sync.now() - lastSignAt >= MAX_RUN_MS) return { activity: 'idle' }
  return { activity: 'idle', idleReason: 'no-sign-of-life', lastSignAt }
}

/** `working`, `idle`, `failed`, `interrupted` or `no sign of life since …`. */
export function activityText({ activity, idleReason, lastSignAt }: SessionActivity): string {
  return lastSignAt === undefined ? (idleReason ?? activity) : `no sign of life since ${formatTime(lastSignAt)}`
}

/** Whether a command, or what it launched, still runs. `unsure` means started, outcome unknown. */
export function runningState(
  sync: Sync,
  event: StoredEvent,
  processes: Processes = processesOf(sync),
): ReturnType<typeof isRunning> {
  const { envelope } = event
  return envelope.kind === 'command' ? isRunning(envelope, turnsSince(sync, event), sync.now(), processes) : 'no'
}

/** For a command with no end, the records that tell how its turn went on. */
export function turnsSince({ bus }: Sync, { envelope, session }: StoredEvent): Envelope[] {
  return envelope.kind === 'command' && envelope.status === 'running'
    ? bus.allEvents.turnsAfter(session, envelope.ts)
    : []
}
