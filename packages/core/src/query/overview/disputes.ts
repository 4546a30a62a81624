// Where agents get in each other's way: files that several change, claims, and calls that the gate stopped.
import type { Session, StoredEvent } from '@agent-sync/bus'
import { displayPath, oneLine, pathKey } from '@agent-sync/contract'
import { DAY_MS } from '@agent-sync/contract/internal'
import { type Conflict, createChangeReader } from '@agent-sync/ledger'
import { liveClaims } from '../../model/claims.ts'
import { authorOf } from '../../model/family.ts'
import { MARKED_MS } from '../../model/marks.ts'
import { createPeerTest } from '../../model/peers.ts'
import type { Sync } from '../../model/sync.ts'
import { isAtHome, type Viewer } from '../../model/viewer.ts'
import { filesOf } from '../changes.ts'
import { type Actor, toActor } from './actors.ts'
import { type Item, toItem } from './items.ts'

export interface Involvement {
  actor: Actor
  item: Item
  /** What the session had been asked to do. */
  request?: string
}

export interface ContestedFile {
  path: string
  /** Each session's last change, newest first. */
  changes: Involvement[]
  /** How many sessions have changed it. `changes` has only the latest few. */
  sessions: number
}

export interface LiveClaim extends Involvement {
  reason?: string
  expiresAt: number
  /** It stops nobody while its holder shares nothing. */
  isPaused?: true
}

export interface StopReason {
  /** The path or command in dispute. */
  subject: string
  /** The whole path, unless a command is in dispute. */
  path?: string
  rule: Conflict['rule']
  evidence: Involvement
}

/** With its newest reason. */
export interface StoppedCall extends StopReason {
  actor: Actor
  ts: number
  /** The call ran, and the agent was only told. */
  ran: boolean
  /** Absent where it was not stored. */
  call?: Item
  /** One for each further session and rule. */
  otherReasons: StopReason[]
  /** How often the session has run into the same reasons. */
  times: number
}

const MAX_LISTED = 20
const MAX_SCANNED = 2000
const MAX_REASONS = 4
const MAX_RIVALS = 3
const STOPS_SHOWN_MS = DAY_MS
const TEXT_CHARS = 160

/** Files that peers of each other have changed within the gate's window, the latest first. */
export function contestedFiles(sync: Sync, viewer: Viewer): ContestedFile[] {
  const events = sync.bus.events.search({
    projects: viewer.projects,
    kinds: ['edit', 'command', 'change'],
    // A change with no author is no session's.
    accept: (envelope) => envelope.kind !== 'change' || envelope.certain || envelope.call !== undefined,
    sinceTs: sync.now() - sync.settings.fileWindowMs,
    limit: MAX_SCANNED,
  })
  const changesOf = createChangeReader([], sync.disk)
  const changes = events.flatMap((event) => changesOf(event.envelope).map(({ path }) => ({ path, event })))

  const contested: ContestedFile[] = []
  for (const ofFile of Map.groupBy(changes, ({ path }) => pathKey(path)).values()) {
    const byRoot = Map.groupBy(ofFile, ({ event }) => authorOf(sync, event).id)
    const [latest, ...earlier] = [...byRoot.values()].map((own) => own[0]!.event)
    const rivals = earlier.filter(createPeerTest(sync, { ...viewer, family: [authorOf(sync, latest!)] }))
    if (rivals.length === 0) continue
    const path = displayPath(viewer.caller.cwd, ofFile[0]!.path)
    contested.push({
      path,
      changes: [latest!, ...rivals].slice(0, MAX_RIVALS).map((event) => toInvolvement(sync, viewer, event)),
      sessions: rivals.length + 1,
    })
    if (contested.length === MAX_LISTED) break
  }
  return contested
}

/** `own` is the family of the chat at which the person sits. Its claims and stops are shown even while it is private. */
export function claimsIn(sync: Sync, viewer: Viewer, own: readonly Session[] = []): LiveClaim[] {
  const now = sync.now()
  const hidden = own.filter((session) => session.hidden).map(({ id }) => id)
  const paused = sync.bus.ownChat.events(hidden, { kinds: ['claim'], sinceTs: now - MARKED_MS, limit: MAX_SCANNED })
  return [...liveClaims(sync, { projects: viewer.projects }), ...paused].flatMap((event): LiveClaim | [] => {
    const { envelope } = event
    if (envelope.kind !== 'claim' || envelope.endedAt !== undefined || envelope.expiresAt <= now) return []
    return {
      ...toInvolvement(sync, viewer, event),
      expiresAt: envelope.expiresAt,
      ...(envelope.text && { reason: oneLine(envelope.text, TEXT_CHARS) }),
      ...(paused.includes(event) && { isPaused: true }),
    }
  })
}

/** Newest first. A reason whose evidence is now hidden is left out, and so is a stop that has no other. */
export function stoppedCalls(sync: Sync, viewer: Viewer, own: readonly Session[] = []): StoppedCall[] {
  const { bus } = sync
  const ownIds = own.map(({ id }) => id)
  const shared = bus.stops.recent(viewer.projects, MAX_SCANNED).filter(({ session }) => !ownIds.includes(session))
  const stops = [...shared, ...bus.ownChat.stops(ownIds, MAX_SCANNED)]
    .filter(({ ts }) => sync.now() - ts < STOPS_SHOWN_MS)
    .sort((a, b) => b.ts - a.ts)
  const calls = Map.groupBy(stops, ({ session, call, ts }) => `${session} ${call ?? ts}`).values()
  const alike = Map.groupBy(calls, (rows) => rows.map((row) => [row.session, row.evidence, row.subject]).join())

  return [...alike.values()].slice(0, MAX_LISTED).flatMap((tries) => {
    const rows = tries[0]!
    const events = bus.events.byIds(rows.map(({ evidence }) => evidence)).sort((a, b) => b.id - a.id)
    const found = events.map((event) => ({ event, row: rows.find(({ evidence }) => evidence === event.id)! }))
    const distinct = Map.groupBy(found, ({ event, row }) => `${event.session} ${row.rule}`)
    const [reason, ...otherReasons] = [...distinct.values()].slice(0, MAX_REASONS).map(([newest]): StopReason => {
      const { event, row } = newest!
      const evidence = toInvolvement(sync, viewer, event)
      // What a private chat reached for is not stored.
      const subject = row.subject === null ? evidence.item.text : displayPath(viewer.caller.cwd, row.subject)
      const rule = row.rule as Conflict['rule']
      const isCommand = rule === 'running' || rule === 'repeated' || (rule === 'claimed' && 'command' in event.envelope)
      const path = row.subject === null ? filesOf(event.envelope)[0] : isCommand ? undefined : row.subject
      return {
        subject: oneLine(subject, TEXT_CHARS),
        ...(path && { path: displayPath(viewer.caller.cwd, path) }),
        rule,
        evidence,
      }
    })
    if (!reason) return []

    const { session, ts, call: id } = rows[0]!
    const stored = id === null ? undefined : bus.events.find({ ...bus.sessions.get(session), id })
    const [call] = bus.events.byIds(stored ? [stored.id] : [])
    return {
      actor: toActor(sync, viewer, authorOf(sync, { session })),
      ts,
      ran: id === null,
      ...reason,
      ...(call && { call: toItem(sync, call, viewer.caller.cwd) }),
      otherReasons,
      times: tries.length,
    }
  })
}

/** Of a visitor from another project, only what it did here is shown. */
export function toInvolvement(sync: Sync, viewer: Viewer, event: StoredEvent): Involvement {
  const root = authorOf(sync, event)
  const prompt = isAtHome(root, viewer.projects) ? sync.bus.events.requestAt(root.id, event.envelope.ts) : undefined
  return {
    actor: toActor(sync, viewer, root),
    item: toItem(sync, event, viewer.caller.cwd),
    ...(prompt && { request: oneLine(prompt.text, TEXT_CHARS) }),
  }
}
