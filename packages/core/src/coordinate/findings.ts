import type { StoredEvent } from '@agent-sync/bus'
import { type Envelope, lastTime } from '@agent-sync/contract'
import { type Conflict, type Disk, findConflicts, type Footprint, footprintOf } from '@agent-sync/ledger'
import { MARKED_MS, runMark, withFolders, writeMark } from '../model/marks.ts'
import { createPeerTest, stillRuns, turnsSince } from '../model/peers.ts'
import type { Sync } from '../model/sync.ts'
import { usesOf } from '../model/uses.ts'
import { othersFilter, type Viewer } from '../model/viewer.ts'

/** A conflict, with its evidence as the store has it. */
export interface Finding extends Conflict {
  event: StoredEvent
}

const MAX_LATER_EVENTS = 500
/** An edit that has just passed the gate counts, however short the windows are. */
const MIN_WINDOW_MS = 60_000

/** Gathers from the store what the ledger needs to judge one intent. Most intents touch nothing of anybody's. */
export function findingsFor(
  sync: Sync,
  viewer: Viewer,
  intent: Envelope,
  { disk, thorough = false }: { disk: Disk; thorough?: boolean },
): Finding[] {
  const footprint = footprintOf(intent, disk)
  const candidates = candidatesFor(sync, viewer, footprint)
  if (candidates.length === 0) return []

  const conflicts = findConflicts({
    intent,
    disk,
    thorough,
    peers: candidates.flatMap((event) => [event.envelope, ...turnsSince(sync, event)]),
    own: usesOf(sync, viewer, footprint.writes, earliest(candidates)),
    others: footprint.runs.length > 0 ? workSince(sync, viewer, candidates) : [],
    nowMs: sync.now(),
    fileWindowMs: sync.settings.fileWindowMs,
    commandWindowMs: sync.settings.commandWindowMs,
  })
  const events = new Map(candidates.map((event) => [event.envelope, event]))
  return conflicts.map((conflict) => ({ ...conflict, event: events.get(conflict.evidence)! }))
}

/** Peers' events that touch the same files or run the same command, and can still matter. */
function candidatesFor(sync: Sync, viewer: Viewer, { writes, discards, runs }: Footprint): StoredEvent[] {
  const targets = [...writes, ...discards]
  if (targets.length + runs.length === 0) return []
  const now = sync.now()
  const windowMs = Math.max(sync.settings.fileWindowMs, sync.settings.commandWindowMs, MIN_WINDOW_MS)
  const marks = [...targets.flatMap(withFolders).map(writeMark), ...runs.map(runMark)]
  const prefixes = targets.map((key) => writeMark(`${key}/`))
  const sinceTs = now - Math.max(MARKED_MS, windowMs)
  const touching = sync.bus.events.marked({ marks, prefixes }, { ...othersFilter(viewer), sinceTs })
  if (touching.length === 0) return []

  const matters = (event: StoredEvent) =>
    now - lastTime(event.envelope) < windowMs || event.envelope.kind === 'claim' || stillRuns(sync, event)
  return touching.filter(matters).filter(createPeerTest(sync, viewer))
}

/** Whether a command's result still holds, or it has been killed, depends on all that anybody did afterwards. */
function workSince({ bus }: Sync, viewer: Viewer, candidates: StoredEvent[]): Envelope[] {
  const commands = candidates.filter(({ envelope }) => envelope.kind === 'command')
  if (commands.length === 0) return []
  const theirProjects = commands.flatMap(
    ({ session, elsewhere }) => elsewhere ?? bus.sessions.get(session).project ?? [],
  )
  const events = bus.events.search({
    projects: [...viewer.projects, ...theirProjects],
    kinds: ['edit', 'command'],
    sinceTs: earliest(commands),
    limit: MAX_LATER_EVENTS,
  })
  return events.map(({ envelope }) => envelope)
}

function earliest(events: StoredEvent[]): number {
  return events.reduce((ts, { envelope }) => Math.min(ts, envelope.ts), Infinity)
}
