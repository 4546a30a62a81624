// Reads the events that a digest is made from. Every read is bounded, so its cost is level with the chat's age.
import { type EventFilter, kindsThatAre, type StoredEvent } from '@agent-sync/bus'
import { lastTime, pathKey } from '@agent-sync/contract'
import { USER } from '../model/caller.ts'
import { liveClaims } from '../model/claims.ts'
import { LONG_COMMAND_MS } from '../model/commands.ts'
import { CLAIM_MARK, MARKED_MS, withFolders, writeMark } from '../model/marks.ts'
import type { Sync } from '../model/sync.ts'
import { filesUsedBy } from '../model/uses.ts'
import { othersFilter, type Viewer } from '../model/viewer.ts'
import { type NewsCursor, waitingEvents } from './cursor.ts'
import { isUrgent } from './urgency.ts'

export interface NewsRange {
  /** Absent for a session's first digest. */
  last: NewsCursor | undefined
  head: number
  withRoutine: boolean
}

/** The peers' events that a session has not been told. */
type Untold = EventFilter & { sinceTs: number }

const MAX_EVENTS = 300
/** A longer range of the sequence, which all projects share, is read through the project's latest sessions. */
const MAX_RANGE = 2000
/** A digest has room for fewer. */
const MAX_SESSIONS = 16
const MAX_NOTES = 20
/** Each has to be parsed. */
const MAX_COMMANDS = 16
const MAX_OUTCOMES = 8
const MAX_TURN_EVENTS = 100

/** With `isPartial`, there were too many, and of the older ones only the latest urgent ones are given. */
export function readNews(sync: Sync, viewer: Viewer, { last, head, withRoutine }: NewsRange) {
  const { events, sessions } = sync.bus
  const recentTs = sync.now() - sync.settings.recentWindowMs
  // Urgent news keeps however long the session slept. What is older than its last digest is history being indexed.
  const sinceTs = Math.min((last?.urgentAt ?? Infinity) - sync.settings.recentWindowMs, recentTs)
  const afterSeq = withRoutine ? (last?.routineSeq ?? 0) : last!.urgentSeq
  const peers = { ...othersFilter(viewer), projects: viewer.projects }
  const kinds = kindsThatAre('news')
  const waiting = last ? events.byIds(waitingEvents(last)) : liveClaims(sync, peers)

  if (last && head - afterSeq <= MAX_RANGE) {
    const all = events.changes({ afterSeq, throughSeq: head, sinceTs, limit: MAX_EVENTS }, { ...peers, kinds })
    if (all.length < MAX_EVENTS) return { events: [...waiting, ...all], isPartial: false }
  }

  // A command is news when it ends, which may be long after it began.
  const untold: Untold = { ...peers, afterSeq, sinceTs: last ? sinceTs - MARKED_MS : sinceTs }
  const except = { participant: '', sessions: peers.exceptSessions! }
  const latest = sessions.list({ ...peers, sinceTs, except, limit: last ? MAX_SESSIONS : MAX_EVENTS })
  const ofLatest = { ...untold, sessions: latest.map(({ id }) => id) }
  const newest = events.search({ ...ofLatest, kinds, limit: MAX_EVENTS })
  const isPartial = newest.length === MAX_EVENTS || (last !== undefined && latest.length === MAX_SESSIONS)
  const found = isPartial ? mostUrgent(sync, viewer, newest, { untold, ofLatest }) : newest
  const isInRange = ({ seq, envelope }: StoredEvent) => seq <= head && lastTime(envelope) >= sinceTs
  return { events: [...waiting, ...found.filter(isInRange)], isPartial }
}

/** Of too many events: what is recent, the latest outcomes, notes, claims, and the last writes to the session's files. */
function mostUrgent(
  sync: Sync,
  viewer: Viewer,
  newest: readonly StoredEvent[],
  { untold, ofLatest }: Record<'untold' | 'ofLatest', Untold>,
): StoredEvent[] {
  const { events } = sync.bus
  const now = sync.now()
  const used = new Set(filesUsedBy(sync, viewer))
  const marks = [...new Set([...used].flatMap(withFolders))].map(writeMark)
  // History that was read late has no marks.
  const matters = ({ envelope }: StoredEvent) =>
    lastTime(envelope) >= now - sync.settings.recentWindowMs ||
    (envelope.kind === 'edit' && envelope.paths.some((path) => used.has(pathKey(path))))
  const { commands = [], others = [] } = Object.groupBy(newest.filter(matters), ({ envelope }) =>
    envelope.kind === 'command' ? 'commands' : 'others',
  )
  const lately = { ...ofLatest, limit: MAX_OUTCOMES, sinceTs: Math.max(untold.sinceTs, now - MARKED_MS) }
  return [
    ...others,
    ...commands.slice(0, MAX_COMMANDS),
    ...events.search({ ...lately, kinds: ['command'], minDurationMs: LONG_COMMAND_MS }),
    ...events.search({ ...lately, kinds: ['checkout'] }),
    ...events
      .search({ ...ofLatest, kinds: ['answer', 'turn'], limit: MAX_TURN_EVENTS })
      .filter((event) => isUrgent(sync, event)),
    ...events.notes({ ...untold, isOpen: true, limit: MAX_NOTES }),
    ...events.notes({ ...untold, participants: [USER], isOpen: true, limit: MAX_NOTES }),
    ...events.marked({ marks: [CLAIM_MARK] }, { ...untold, sinceTs: now - MARKED_MS }),
    ...events.lastMarked(marks, { ...untold, kinds: ['edit', 'command', 'change'] }, 2),
  ]
}
