import { statSync } from 'node:fs'
import type { Session } from '@agent-sync/bus'
import { type Envelope, SyncError } from '@agent-sync/contract'
import { attempt, type LineCounts } from '@agent-sync/contract/internal'
import { sessionsIn } from '@agent-sync/follower'
import { type Brief, createAbridger, createBrief } from '@agent-sync/handoff'
import { branchOf } from '@agent-sync/workspace'
import { viewerOf } from '../ingest/register.ts'
import { activityOfFamily } from '../model/activity.ts'
import type { Caller } from '../model/caller.ts'
import { isLocal } from '../model/disk.ts'
import { processesOf } from '../model/processes.ts'
import type { Sync } from '../model/sync.ts'
import { assertHears, type Viewer } from '../model/viewer.ts'
import { boundTarget, choices, findSession, peerSessions } from './lookup.ts'
import type { Receipt } from './receipts.ts'
import { announceIfLarge, filesOf, explainUnreadable, readSessionFile } from './session-file.ts'
import { readSubagentFiles } from './subagent-files.ts'

export interface HandoffRequest {
  /** An id prefix or words of a title. Defaults to the bound session, else the latest other one here. */
  session?: string
  checkDisk?: boolean
  takeOver?: boolean
}

export interface Handoff extends Brief {
  /** No session was named, and of several this one was taken for having just been interrupted. */
  wasInterrupted?: true
  /** After a takeover, the claims that moved to the caller. */
  takenOver?: { claims: string[]; note: Receipt & { id: string } }
  /** For a file, what could not be read in it. */
  skipped?: Omit<LineCounts, 'lines'>
  /** How many other sessions the file holds. The brief is of the latest. */
  otherSessions?: number
}

const JUST_NOW_MS = 15 * 60_000

export function briefSession(
  sync: Sync,
  caller: Caller,
  request: HandoffRequest,
): { session: Session; brief: Handoff } {
  const viewer = viewerOf(sync, caller)
  assertHears(viewer)
  const named = request.session === undefined ? boundTarget(sync, viewer) : findSession(sync, viewer, request.session)
  const { session, ...why } = named ? { session: named } : choosePeer(sync, viewer, request)
  for (const { path } of filesOf(sync, session)) announceIfLarge(sync, path)
  const envelopes = viewer.events.ofSession(session, {}, createAbridger())
  if (envelopes.length === 0)
    throw new SyncError(
      'unknown-session',
      `Nothing is stored of session ${session.sessionId}: it has shared no work, or that was forgotten.`,
    )
  return { session, brief: { ...briefOf(sync, envelopes, subagentsOf(sync, session), request), ...why } }
}

/** The same for any session file. It needs no index. */
export async function handoffFile(
  sync: Sync,
  path: string,
  request: { checkDisk?: boolean; isForPerson?: boolean } = {},
): Promise<Handoff> {
  const [latest = path, ...others] = await explainUnreadable(path, async () => sessionsIn(sync.adapters, path))
  const file = await readSessionFile(sync, latest, { showsHeld: request.isForPerson })
  const { envelopes, counts } = file
  const { lines, ...skipped } = counts
  if (!envelopes[0])
    throw new SyncError(
      'unreadable-file',
      `${path} has no work to show in its ${lines} lines, of which ${skipped.damaged} are damaged. Give the whole file, from its first line.`,
    )
  const stored = sync.bus.sessions.find(envelopes[0])
  // The index also knows sub-agents that their parent does not name.
  const found = [...(stored ? subagentsOf(sync, stored) : []), ...(await readSubagentFiles(sync, file))]
  const subagents = new Map(found.map((work) => [work[0]!.sessionId, work]))
  return {
    ...briefOf(sync, envelopes, [...subagents.values()], request),
    skipped,
    ...(others.length > 0 && { otherSessions: others.length }),
  }
}

/** The latest. A takeover moves claims, so among several at work lately it takes only one that was just interrupted. */
function choosePeer(sync: Sync, viewer: Viewer, request: HandoffRequest): { session: Session; wasInterrupted?: true } {
  const peers = peerSessions(sync, viewer)
  if (!peers[0])
    throw new SyncError(
      'unknown-session',
      'This project has no other session. List those of every project with agent_target and all: true, or with "agent-sync sessions --all".',
    )
  const sinceTs = sync.now() - sync.settings.recentWindowMs
  const recent = peers.filter((peer) =>
    sync.bus.sessions.withSubagents(peer).some(({ lastTs }) => (lastTs ?? 0) >= sinceTs),
  )
  if (!request.takeOver || recent.length <= 1) return { session: peers[0] }
  const interrupted = recent.filter(
    (peer) =>
      sync.now() - (peer.lastTs ?? 0) < JUST_NOW_MS && activityOfFamily(sync, peer).idleReason === 'interrupted',
  )
  if (interrupted.length === 1) return { session: interrupted[0]!, wasInterrupted: true }
  throw new SyncError(
    'bad-argument',
    `Several sessions have been at work here. Name the one to take over with fileTarget:\n${choices(sync, viewer, recent)}`,
  )
}

function subagentsOf({ bus }: Sync, session: Session): Envelope[][] {
  return bus.sessions
    .withSubagents(session)
    .slice(1)
    .map((subagent) => bus.events.ofSession(subagent, {}, createAbridger()))
    .filter((envelopes) => envelopes.length > 0)
}

function briefOf(
  sync: Sync,
  envelopes: Envelope[],
  subagents: Envelope[][],
  { checkDisk }: { checkDisk?: boolean },
): Brief {
  const moves = envelopes
    .filter((envelope) => envelope.kind === 'session' && envelope.moved)
    .sort((a, b) => b.ts - a.ts)
  const worktree = sync.disk.worktree([...moves, ...envelopes].find(({ cwd }) => cwd !== '')?.cwd ?? '')
  // A recorded branch is the one that the work was done on. The worktree may have moved on since.
  const isRecorded = envelopes.some((envelope) => envelope.kind === 'session' && envelope.branch)
  const branch = worktree && !isRecorded ? branchOf(worktree) : undefined
  return createBrief({
    envelopes,
    subagents,
    nowMs: sync.now(),
    processes: processesOf(sync),
    worktree: worktree?.root,
    branch,
    statFile: checkDisk ? statFile : undefined,
  })
}

function statFile(path: string): { modifiedMs: number } | undefined {
  return isLocal(path) ? attempt(() => ({ modifiedMs: statSync(path).mtimeMs })) : undefined
}
