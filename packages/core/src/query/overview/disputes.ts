// Where agents get in each other's way: files that several change, claims, and calls that the gate stopped.
import type { Session, StoredEvent } from '@agent-sync/bus'
import { displayPath, oneLine, pathKey } from '@agent-sync/contract'
import { type Conflict, createChangeReader } from '@agent-sync/ledger'
import { liveClaims } from '../../model/claims.ts'
import { shortId } from '../../model/names.ts'
import { createPeerTest } from '../../model/peers.ts'
import type { Sync } from '../../model/sync.ts'
import { isAtHome, type Viewer } from '../../model/viewer.ts'
import { type Item, toItem } from './items.ts'

/** A root session. A sub-agent's work counts as its root's. */
export interface Actor {
  participant: string
  sessionId: string
  shortId: string
}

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
}

export interface LiveClaim extends Involvement {
  reason?: string
  expiresAt: number
}

export interface StoppedCall {
  actor: Actor
  ts: number
  /** The call ran, and the agent was only told. */
  ran: boolean
  /** The path or command in dispute. */
  subject: string
  rule: Conflict['rule']
  evidence: Involvement
}

const MAX_LISTED = 20
const MAX_SCANNED = 2000
const STOPS_SHOWN_MS = 24 * 3_600_000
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
    const byRoot = Map.groupBy(ofFile, ({ event }) => rootOf(sync, event.session).id)
    const [latest, ...earlier] = [...byRoot.values()].map((own) => own[0]!.event)
    const rivals = earlier.filter(createPeerTest(sync, { ...viewer, family: [rootOf(sync, latest!.session)] }))
    if (rivals.length === 0) continue
    const path = displayPath(viewer.caller.cwd, ofFile[0]!.path)
    contested.push({ path, changes: [latest!, ...rivals].map((event) => toInvolvement(sync, viewer, event)) })
    if (contested.length === MAX_LISTED) break
  }
  return contested
}

export function claimsIn(sync: Sync, viewer: Viewer): LiveClaim[] {
  return liveClaims(sync, { projects: viewer.projects }).flatMap((event) => {
    const { envelope } = event
    if (envelope.kind !== 'claim') return []
    const reason = envelope.text && oneLine(envelope.text, TEXT_CHARS)
    return { ...toInvolvement(sync, viewer, event), expiresAt: envelope.expiresAt, ...(reason && { reason }) }
  })
}

/** Newest first, each with its newest evidence. A stop whose evidence is now hidden is left out with it. */
export function stoppedCalls(sync: Sync, viewer: Viewer): StoppedCall[] {
  const { bus } = sync
  const stops = bus.stops.recent(viewer.projects, MAX_SCANNED).filter(({ ts }) => sync.now() - ts < STOPS_SHOWN_MS)
  const byCall = Map.groupBy(stops, ({ session, call, ts }) => `${session} ${call ?? ts}`)
  return [...byCall.values()].slice(0, MAX_LISTED).flatMap((reasons) => {
    const events = bus.events.byIds(reasons.map(({ evidence }) => evidence))
    const event = events.toSorted((a, b) => a.id - b.id).at(-1)
    const stop = reasons.find(({ evidence }) => evidence === event?.id)
    if (!event || !stop) return []
    return {
      actor: toActor(sync, rootOf(sync, stop.session)),
      ts: stop.ts,
      ran: stop.call === null,
      subject: oneLine(displayPath(viewer.caller.cwd, stop.subject ?? ''), TEXT_CHARS),
      rule: stop.rule as Conflict['rule'],
      evidence: toInvolvement(sync, viewer, event),
    }
  })
}

/** Of a visitor from another project, only what it did here is shown. */
function toInvolvement(sync: Sync, viewer: Viewer, event: StoredEvent): Involvement {
  const root = rootOf(sync, event.session)
  const prompt = isAtHome(root, viewer.projects) ? sync.bus.events.requestAt(root.id, event.envelope.ts) : undefined
  return {
    actor: toActor(sync, root),
    item: toItem(sync, event, viewer.caller.cwd),
    ...(prompt && { request: oneLine(prompt.text, TEXT_CHARS) }),
  }
}

function toActor(sync: Sync, { participant, sessionId }: Session): Actor {
  return { participant, sessionId, shortId: shortId(sync, sessionId) }
}

function rootOf({ bus }: Sync, session: number): Session {
  return bus.sessions.rootOf(bus.sessions.get(session))
}
