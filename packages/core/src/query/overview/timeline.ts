import { hasTerms, kindsThatAre, type Session, type StoredEvent, termsOf } from '@agent-sync/bus'
import type { Envelope } from '@agent-sync/contract'
import { DAY_MS, HOUR_MS, MINUTE_MS } from '@agent-sync/contract/internal'
import type { Processes } from '@agent-sync/ledger'
import { activityOfFamily, type SessionActivity } from '../../model/activity.ts'
import { onlyLooks } from '../../model/commands.ts'
import { familyIds } from '../../model/family.ts'
import { processesOf } from '../../model/processes.ts'
import type { Sync } from '../../model/sync.ts'
import { isAtHome, type Viewer } from '../../model/viewer.ts'
import { notPeers } from '../lookup.ts'
import type { SessionSummary } from '../sessions.ts'
import { type Actor, toActor } from './actors.ts'
import { type Item, toItem } from './items.ts'
import { isLive } from './live.ts'

/** A session with its sub-agents. */
export interface Lane extends Omit<SessionSummary, 'latest'>, Pick<Actor, 'isPrivate'> {
  /** Oldest first. */
  items: Item[]
  /** Earlier items in the range are left out. */
  isCut: boolean
}

export interface TimelineRequest {
  /** How far back the timeline goes. By default, as far as the current work. */
  rangeMs?: number | undefined
  /** Only this program's sessions, or those with these words in their title or whose id begins so, however old. */
  filter?: { participant?: string | undefined; text?: string | undefined } | undefined
  /** How many lanes of sessions that are not live, however old. By default, up to 30 within the range. */
  limit?: number | undefined
}

export interface Timeline {
  rangeMs: number
  /** The live ones, then the others, each latest first. No range and no limit leaves out a live one. */
  lanes: Lane[]
  /** The sessions that are at work, have gone silent, or have lately failed or died, whatever the filter. */
  live: Omit<Lane, 'items' | 'isCut'>[]
  /** Other sessions are older than the range, or too many to show. */
  more: boolean
  /** How many sessions the project has. */
  sessions: number
}

interface Row {
  session: Session
  state: SessionActivity
  isLive: boolean
}

const FITTED_MS = { least: 5 * MINUTE_MS, most: 30 * DAY_MS }
/** A session that has left no record for longer is asked about only if it gets a lane. */
const MAY_BE_LIVE_MS = 14 * DAY_MS

const DEFAULT_LANES = 30
const MAX_ITEMS = 60
/** Shared among the lanes, so that many live sessions do not make the answer slow. */
const MAX_ALL_ITEMS = 2000

/** `own` is the family of the chat at which the person sits. */
export function timeline(sync: Sync, viewer: Viewer, request: TimelineRequest, own: readonly Session[]): Timeline {
  const { filter = {}, limit = DEFAULT_LANES } = request
  const now = sync.now()
  const processes = processesOf(sync)
  const rowOf = (session: Session): Row => {
    const state = activityOfFamily(sync, session, processes)
    return { session, state, isLive: isLive(sync, session, state, processes.isLive) }
  }
  const all = sync.bus.sessions.list({ projects: viewer.projects, rootsOnly: true, except: notPeers(viewer) })
  const recent = new Map(
    all.filter(({ lastTs }) => now - (lastTs ?? 0) < MAY_BE_LIVE_MS).map((one) => [one, rowOf(one)]),
  )
  const live = [...recent.values()].filter((row) => row.isLive)

  const terms = termsOf(filter.text ?? '')
  const isWanted = (session: Session) =>
    (filter.participant ?? session.participant) === session.participant &&
    (terms.length === 0 ||
      session.sessionId.startsWith(terms.join(' ')) ||
      hasTerms(toActor(sync, viewer, session).title, terms))
  const wanted = all.filter(isWanted)
  const rangeMs = request.rangeMs ?? fittingRange(sync, wanted.slice(0, limit))
  const sinceTs = now - rangeMs
  const isDormant = request.rangeMs === undefined && (all[0]?.lastTs ?? 0) < sinceTs
  const isAnyAge = filter.participant !== undefined || terms.length > 0 || request.limit !== undefined || isDormant
  const others = wanted.filter((one) => !recent.get(one)?.isLive && (isAnyAge || (one.lastTs ?? 0) >= sinceTs))
  const rows = [
    ...live.filter(({ session }) => wanted.includes(session)),
    ...others.slice(0, limit).map((session) => recent.get(session) ?? rowOf(session)),
  ]

  const span = { processes, sinceTs, limit: Math.min(MAX_ITEMS, Math.ceil(MAX_ALL_ITEMS / rows.length)) }
  const heads = new Map([...new Set([...live, ...rows])].map((row) => [row, headOf(sync, viewer, row)]))
  const lanes = rows.map((row) => ({ ...heads.get(row)!, ...itemsOf(sync, viewer, row.session, span) }))
  const [root] = own
  const isPrivate = root?.hidden && !root.dropped && root.lastTs !== null && isWanted(root)
  return {
    rangeMs,
    lanes: isPrivate ? [privateLane(sync, viewer, own, span), ...lanes] : lanes,
    live: live.map((row) => heads.get(row)!),
    more: rows.length < wanted.length,
    sessions: all.length,
  }
}

/** The shortest range that shows the current work from its requests on. */
function fittingRange(sync: Sync, latestFirst: readonly Session[]): number {
  const now = sync.now()
  const starts = latestFirst
    .filter(({ lastTs }, index) => index === 0 || now - (lastTs ?? 0) < HOUR_MS)
    .map(({ id, lastTs }) => sync.bus.allEvents.requestAt(id, now)?.ts ?? lastTs ?? now)
  const neededMs = now - Math.min(now, ...starts)
  // In whole minutes and with a margin, so that the axis does not creep at every look.
  const rangeMs = Math.ceil((neededMs * 1.03) / MINUTE_MS) * MINUTE_MS
  return Math.min(Math.max(rangeMs, FITTED_MS.least), FITTED_MS.most)
}

function headOf(sync: Sync, viewer: Viewer, { session, state }: Omit<Row, 'isLive'>): Timeline['live'][number] {
  const isHome = isAtHome(session, viewer.projects)
  const subagents = sync.bus.sessions.withSubagents(session).filter(({ id, hidden }) => id !== session.id && !hidden)
  return {
    ...toActor(sync, viewer, session),
    cwd: isHome ? session.cwd : '',
    branch: isHome ? session.branch : null,
    ...state,
    lastActiveAt: Math.max(session.lastTs ?? 0, ...subagents.map(({ lastTs }) => lastTs ?? 0)) || null,
    subagents: subagents.length,
  }
}

interface Span {
  processes: Processes
  sinceTs: number
  limit: number
}

function itemsOf(sync: Sync, viewer: Viewer, root: Session, span: Span): Pick<Lane, 'items' | 'isCut'> {
  // Not `sinceTs`: a command that began before the range may reach into it.
  const events = sync.bus.allEvents.search({
    sessions: familyIds(sync, root),
    projects: viewer.projects,
    kinds: kindsThatAre('drawn'),
    accept: (envelope) => mayBeItem(sync, root, envelope),
    limit: span.limit,
  })
  return toItems(sync, events, root, isAtHome(root, viewer.projects) ? root.cwd : viewer.caller.cwd, span)
}

function privateLane(sync: Sync, viewer: Viewer, family: readonly Session[], span: Span): Lane {
  const root = family[0]!
  const ids = family.map(({ id }) => id)
  const events = sync.bus.ownChat
    .events(ids, { kinds: kindsThatAre('drawn'), ...span })
    .filter(({ envelope }) => mayBeItem(sync, root, envelope))
  const head = headOf(sync, viewer, { session: root, state: { activity: 'idle' } })
  const work = toItems(sync, events, root, root.cwd, span)
  return { ...head, ...work, title: work.items.find(({ kind }) => kind === 'prompt')?.text ?? '' }
}

function toItems(
  sync: Sync,
  newestFirst: StoredEvent[],
  root: Session,
  folder: string,
  { processes, sinceTs, limit }: Span,
) {
  const items = newestFirst
    .map((event): Item => ({
      ...toItem(sync, event, folder, processes),
      ...(event.session !== root.id && { bySubagent: true }),
    }))
    .filter(({ endTs }) => endTs >= sinceTs)
  const isCut = newestFirst.length === limit && newestFirst.at(-1)!.envelope.ts > sinceTs && items.length > 0
  return { items: items.reverse(), isCut }
}

/** What a sub-agent was asked and answered is its parent's business. Its edits and commands are everybody's. */
function mayBeItem(sync: Sync, root: Session, envelope: Envelope): boolean {
  const isRoot = envelope.sessionId === root.sessionId
  switch (envelope.kind) {
    case 'command':
      return !onlyLooks(sync, envelope)
    case 'prompt':
      return isRoot
    case 'answer':
      return isRoot && envelope.final !== false
    case 'turn':
      return isRoot && (envelope.phase === 'failed' || envelope.phase === 'aborted')
    default:
      return true
  }
}
