import type { EventFilter, StoredEvent } from '@agent-sync/bus'
import { type Envelope, lastTime } from '@agent-sync/contract'
import { type Conflict, type Disk, findConflicts, type Footprint, footprintOf } from '@agent-sync/ledger'
import type { Viewer } from '../caller.ts'
import { createPeerTest, othersFilter, stillRuns } from '../peers.ts'
import { CLAIM_MARK, MARKED_MS, readMark, runMark, withFolders, writeMark } from '../store/marks.ts'
import type { Sync } from '../sync.ts'

/** A conflict, with its evidence as the store has it. */
export interface Finding extends Conflict {
  event: StoredEvent
}

const MAX_CONTEXT_EVENTS = 500

/** Gathers from the store what the ledger needs to judge one intent. Most intents touch nothing of anybody's. */
export function findingsFor(
  sync: Sync,
  viewer: Viewer,
  intent: Envelope,
  { disk, thorough = false }: { disk: Disk; thorough?: boolean },
): Finding[] {
  const { bus, settings } = sync
  const footprint = footprintOf(intent, disk)
  const candidates = candidatesFor(sync, viewer, footprint)
  if (candidates.length === 0) return []

  const family = viewer.family.map(({ id }) => id)
  const context = [
    ...ownUseOf(sync, family, footprint, candidates),
    ...changesSince(sync, viewer, footprint, candidates),
  ]
  const events = [...new Map([...context, ...candidates].map((event) => [event.id, event])).values()].filter(
    (event) => !wasStopped(sync, event),
  )
  const turns = candidates.flatMap(({ session, envelope }) =>
    envelope.kind === 'command' && envelope.status === 'running' ? bus.events.turnsAfter(session, envelope.ts) : [],
  )
  const envelopesOf = (isOwn: boolean) =>
    events.filter((event) => family.includes(event.session) === isOwn).map((event) => event.envelope)

  const conflicts = findConflicts({
    intent,
    disk,
    thorough,
    peers: [...envelopesOf(false), ...turns],
    own: [...envelopesOf(true), ...privateReads(sync, family, intent, footprint)],
    nowMs: sync.now(),
    fileWindowMs: settings.fileWindowMs,
    commandWindowMs: settings.commandWindowMs,
  })
  const isPeer = createPeerTest(sync, viewer)
  const byId = new Map(candidates.map((event) => [event.envelope.id, event]))
  return conflicts.flatMap((conflict) => {
    const event = byId.get(conflict.evidence.id)
    return event && isPeer(event) ? { ...conflict, event } : []
  })
}

/** Others' events that touch the same files or run the same command, and can still matter. */
function candidatesFor(sync: Sync, viewer: Viewer, { writes, discards, runs }: Footprint): StoredEvent[] {
  const targets = [...writes, ...discards]
  if (targets.length + runs.length === 0) return []
  const { fileWindowMs, commandWindowMs } = sync.settings
  const windowMs = Math.max(fileWindowMs, commandWindowMs, 60_000)
  const now = sync.now()
  const marks = [...targets.flatMap(withFolders).map(writeMark), ...runs.map(runMark)]
  const prefixes = targets.map((key) => writeMark(`${key}/`))
  return sync.bus.events
    .marked({ marks, prefixes }, { ...othersFilter(viewer), sinceTs: now - Math.max(MARKED_MS, windowMs) })
    .filter(
      (event) => now - lastTime(event.envelope) < windowMs || event.envelope.kind === 'claim' || stillRuns(sync, event),
    )
}

/** What the family has read or written of the disputed files since. */
function ownUseOf(sync: Sync, family: number[], { writes }: Footprint, candidates: StoredEvent[]): StoredEvent[] {
  if (writes.length === 0) return []
  const marks = writes.flatMap(withFolders).flatMap((key) => [readMark(key), writeMark(key)])
  const prefixes = writes.flatMap((key) => [readMark(`${key}/`), writeMark(`${key}/`)])
  return sync.bus.events.marked({ marks, prefixes }, { sessions: family, sinceTs: earliest(candidates) })
}

/** Whether a command's result still holds, or it has been killed, depends on all that anybody did afterwards. */
function changesSince(sync: Sync, { projects }: Viewer, { runs }: Footprint, candidates: StoredEvent[]): StoredEvent[] {
  const commands = candidates.filter(({ envelope }) => envelope.kind === 'command')
  if (runs.length === 0 || commands.length === 0) return []
  const theirs = commands.flatMap(({ session, elsewhere }) => elsewhere ?? sync.bus.sessions.get(session).project ?? [])
  return sync.bus.events.search({
    projects: [...projects, ...theirs],
    kinds: ['edit', 'command'],
    sinceTs: earliest(commands),
    limit: MAX_CONTEXT_EVENTS,
  })
}

/** In mode `read` a session's reads are not stored, only a hash of each path. */
function privateReads(sync: Sync, family: number[], intent: Envelope, { writes }: Footprint): Envelope[] {
  const { participant, sessionId, sourceId, cwd } = intent
  return writes.flatMap((key): Envelope[] => {
    const ts = sync.bus.events.glancedAt(family, readMark(key))
    return ts === undefined
      ? []
      : [{ id: key, participant, sessionId, sourceId, cwd, ts, kind: 'read', status: 'done', paths: [key] }]
  })
}

/** A transcript has a call before the gate is asked, and its refusal only later. */
function wasStopped({ bus }: Sync, { envelope }: StoredEvent): boolean {
  return 'status' in envelope && envelope.status === 'running' && bus.stops.wasStopped(envelope.id)
}

function earliest(events: StoredEvent[]): number {
  return events.reduce((ts, { envelope }) => Math.min(ts, envelope.ts), Infinity)
}

/** Claims that are neither released nor expired. */
export function liveClaims(sync: Sync, filter: EventFilter): StoredEvent[] {
  const now = sync.now()
  return sync.bus.events
    .marked({ marks: [CLAIM_MARK] }, { ...filter, sinceTs: now - MARKED_MS })
    .filter(({ envelope }) => envelope.kind === 'claim' && envelope.endedAt === undefined && now < envelope.expiresAt)
}
