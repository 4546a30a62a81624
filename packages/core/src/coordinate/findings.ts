import type { StoredEvent } from '@agent-sync/bus'
import type { Envelope } from '@agent-sync/contract'
import { type Conflict, findConflicts, footprintOf } from '@agent-sync/ledger'
import { turnsSince } from '../model/activity.ts'
import { GIT_MARK } from '../model/marks.ts'
import { createRelationReader } from '../model/peers.ts'
import { processesOf } from '../model/processes.ts'
import type { Sync } from '../model/sync.ts'
import { usesOf } from '../model/uses.ts'
import type { Viewer } from '../model/viewer.ts'
import { candidatesFor } from './candidates.ts'
import type { GitDisk } from './git.ts'

/** A conflict, with its evidence as the store has it. */
export interface Finding extends Conflict {
  event: StoredEvent
}

const MAX_LATER_EVENTS = 500

/** Gathers from the store, git and the process table what the ledger needs to judge one intent. */
export function findingsFor(
  sync: Sync,
  viewer: Viewer,
  intent: Envelope,
  { disk, thorough = false }: { disk: GitDisk; thorough?: boolean },
): Finding[] {
  const footprint = footprintOf(intent, disk)
  const processes = processesOf(sync, { isQuick: !thorough })
  const found = candidatesFor(sync, viewer, footprint, { disk, processes })
  const { peer = [], predecessor = [] } = Object.groupBy(found, createRelationReader(sync, viewer, processes))
  const candidates = [...peer, ...predecessor]
  if (candidates.length === 0) return []

  const sinceTs = earliest(candidates)
  const usesGit = footprint.discards.length + footprint.gitPaths.length > 0
  const conflicts = findConflicts({
    intent,
    disk: { ...disk, committedAt: disk.commitsSince(sinceTs) },
    processes,
    thorough,
    peers: [
      ...peer.flatMap((event) => [event.envelope, ...turnsSince(sync, event)]),
      ...(usesGit ? lastSignsOf(sync, peer) : []),
    ],
    predecessors: predecessor.map(({ envelope }) => envelope),
    own: usesOf(sync, viewer, [...footprint.writes, ...footprint.gitPaths], sinceTs),
    others: [
      ...workSince(sync, viewer, peer, footprint.runs.length > 0),
      ...(usesGit ? sync.bus.events.marked({ marks: [GIT_MARK] }, { sinceTs }) : []),
    ].map(({ envelope }) => envelope),
    nowMs: sync.now(),
    fileWindowMs: sync.settings.fileWindowMs,
    commandWindowMs: sync.settings.commandWindowMs,
  })
  const events = new Map(candidates.map((event) => [event.envelope, event]))
  return conflicts.map((conflict) => ({ ...conflict, event: events.get(conflict.evidence)! }))
}

/** Whether a command's result still holds, or it has been killed, depends on all that anybody did afterwards. */
function workSince({ bus }: Sync, viewer: Viewer, candidates: StoredEvent[], isRun: boolean): StoredEvent[] {
  const commands = candidates.filter(({ envelope }) => envelope.kind === 'command')
  if (commands.length === 0) return []
  const sessions = new Map(
    commands.map(({ session, elsewhere }) => [`${session} ${elsewhere}`, { session, elsewhere }]),
  )
  const theirProjects = [...sessions.values()].flatMap(
    ({ session, elsewhere }) => elsewhere ?? bus.sessions.get(session).project ?? [],
  )
  return bus.events.search({
    projects: [...viewer.projects, ...theirProjects],
    kinds: isRun ? ['edit', 'command', 'change'] : ['command'],
    sinceTs: earliest(commands),
    limit: MAX_LATER_EVENTS,
  })
}

/** Where the system cannot tell whether a peer is live, the last work of its family does. */
function lastSignsOf({ bus: { sessions } }: Sync, events: StoredEvent[]): Envelope[] {
  return [...new Set(events.map(({ session }) => session))].map(sessions.get).map((session) => {
    const { participant, sessionId, cwd } = session
    const ts = Math.max(...sessions.withSubagents(sessions.rootOf(session)).map(({ lastTs }) => lastTs ?? 0))
    return { kind: 'heartbeat', id: '', sourceId: '', participant, sessionId, cwd, ts }
  })
}

function earliest(events: StoredEvent[]): number {
  return events.reduce((ts, { envelope }) => Math.min(ts, envelope.ts), Infinity)
}
