import { kindsThatAre, type Session } from '@agent-sync/bus'
import type { Envelope } from '@agent-sync/contract'
import { onlyLooks } from '../../model/commands.ts'
import type { Sync } from '../../model/sync.ts'
import { isAtHome, type Viewer } from '../../model/viewer.ts'
import { listSessions, type SessionSummary } from '../sessions.ts'
import { type Item, toItem } from './items.ts'

/** A session with its sub-agents. */
export interface Lane extends Omit<SessionSummary, 'latest'> {
  /** Oldest first. */
  items: Item[]
  /** Earlier items in the range are left out. */
  isCut: boolean
}

export interface Timeline {
  rangeMs: number
  /** Latest first. */
  lanes: Lane[]
  /** Other sessions are older than the range, or too many to show. */
  more: boolean
}

const MINUTE_MS = 60_000
const HOUR_MS = 60 * MINUTE_MS
const FITTED_MS = { least: 5 * MINUTE_MS, most: 30 * 24 * HOUR_MS }

const MAX_LANES = 50
const MAX_ITEMS = 60

/** Without a range, takes the shortest that shows the current work from its requests on. */
export function timeline(sync: Sync, viewer: Viewer, wantedRangeMs: number | undefined): Timeline {
  const { sessions, more } = listSessions(sync, viewer.caller, { limit: MAX_LANES })
  const rangeMs = wantedRangeMs ?? fittingRange(sync, sessions)
  const sinceTs = sync.now() - rangeMs
  const lanes = sessions
    .filter(
      ({ activity, lastSignAt, lastActiveAt }) =>
        activity === 'working' || lastSignAt !== undefined || (lastActiveAt ?? 0) >= sinceTs,
    )
    .map(({ latest: _latest, ...summary }) => ({
      ...summary,
      ...itemsOf(sync, viewer, sync.bus.sessions.find(summary)!, sinceTs),
    }))
  return { rangeMs, lanes, more: more || lanes.length < sessions.length }
}

function fittingRange(sync: Sync, latestFirst: readonly SessionSummary[]): number {
  const { bus } = sync
  const now = sync.now()
  const starts = latestFirst
    .filter(({ lastActiveAt }, index) => index === 0 || now - (lastActiveAt ?? 0) < HOUR_MS)
    .map((session) => bus.allEvents.requestAt(bus.sessions.find(session)!.id, now)?.ts ?? session.lastActiveAt ?? now)
  const neededMs = now - Math.min(now, ...starts)
  // In whole minutes and with a margin, so that the axis does not creep at every look.
  const rangeMs = Math.ceil((neededMs * 1.03) / MINUTE_MS) * MINUTE_MS
  return Math.min(Math.max(rangeMs, FITTED_MS.least), FITTED_MS.most)
}

function itemsOf(sync: Sync, viewer: Viewer, root: Session, sinceTs: number): Pick<Lane, 'items' | 'isCut'> {
  const { bus } = sync
  // Not `sinceTs`: a command that began before the range may reach into it.
  const events = bus.allEvents.search({
    sessions: bus.sessions.withSubagents(root).map(({ id }) => id),
    projects: viewer.projects,
    kinds: kindsThatAre('drawn'),
    accept: (envelope) => mayBeItem(sync, root, envelope),
    limit: MAX_ITEMS,
  })
  const folder = isAtHome(root, viewer.projects) ? root.cwd : viewer.caller.cwd
  const items = events
    .map((event): Item => ({ ...toItem(sync, event, folder), ...(event.session !== root.id && { bySubagent: true }) }))
    .filter(({ endTs }) => endTs >= sinceTs)
  const isCut = events.length === MAX_ITEMS && events.at(-1)!.envelope.ts > sinceTs && items.length > 0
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
