// Which of the peers' events a session has not been told, and how urgent each is.
import { type EventFilter, kindsThatAre, type StoredEvent } from '@agent-sync/bus'
import { type Envelope, isSameSession, type Kind, lastTime } from '@agent-sync/contract'
import { createChangeReader, type FileChange, footprintOf } from '@agent-sync/ledger'
import { USER } from '../model/caller.ts'
import { isAuthorless } from '../model/changes.ts'
import { liveClaims } from '../model/claims.ts'
import { isWorthTelling } from '../model/commands.ts'
import { isForEverybody } from '../model/notes.ts'
import { createPeerTest } from '../model/peers.ts'
import type { Sync } from '../model/sync.ts'
import { usesOf } from '../model/uses.ts'
import { othersFilter, type Viewer } from '../model/viewer.ts'
import { type NewsCursor, MINUTE_MS, type Waiting, waitingEvents } from './cursor.ts'
import { isUrgent } from './urgency.ts'

/** An event, with what is to be told of it now. */
export interface NewsItem extends StoredEvent {
  /** Absent when only its files are. */
  tier?: 'urgent' | 'routine' | undefined
  /** Files that it changed after the session had last seen them, which is urgent. */
  stale: string[]
  /** Files that it changed and the session has never seen, which is routine. */
  unseen: string[]
}

export interface News extends Waiting {
  items: NewsItem[]
  hasRoutine: boolean
}

interface Stretch {
  /** Absent for a session's first digest. */
  last: NewsCursor | undefined
  head: number
  withRoutine: boolean
}

const MAX_EVENTS = 2000
/** A first digest only sums up, and has to come within the first step's wait. */
const MAX_FIRST_EVENTS = 300

export function newsFor(sync: Sync, viewer: Viewer, stretch: Stretch): News {
  const { last, withRoutine } = stretch
  const now = sync.now()
  const events = eventsIn(sync, viewer, stretch)
  const written = new Set(
    events.flatMap(({ envelope }) => (envelope.kind === 'claim' ? [] : footprintOf(envelope, sync.disk).writes)),
  )
  const changesBy = createChangeReader(usesOf(sync, viewer, [...written], 0), sync.disk)

  const toldBefore = Object.fromEntries(Object.entries(last?.told ?? {}).filter(([, at]) => now - at < MINUTE_MS))
  const news: News = { items: [], hasRoutine: false, told: { ...toldBefore }, held: {} }
  for (const event of events) {
    if (isElsewhere(sync, viewer, event.envelope)) continue
    const isNew = !last || event.seq > last.urgentSeq
    const isRecent = lastTime(event.envelope) >= now - sync.settings.recentWindowMs
    const isRoutine = withRoutine && isRecent && event.seq > (last?.routineSeq ?? -1)
    const item: NewsItem = { ...event, stale: [], unseen: [] }
    if (isUrgent(sync, event, last?.urgentAt)) item.tier = isNew ? 'urgent' : undefined
    else if (isRoutine && isWorthTelling(sync, event.envelope)) item.tier = 'routine'

    for (const change of changesBy(event.envelope)) {
      const { path, seenAt } = change
      if (seenAt === undefined && isRoutine && !isAuthorless(event.envelope)) item.unseen.push(path)
      if (!isStale(change) || !(isNew || last.held[path] === event.id)) continue
      // A peer that saves one file every few seconds is reported once a minute, unless it was read in between.
      if ((toldBefore[path] ?? -Infinity) > change.seenAt) news.held[path] = event.id
      else item.stale.push(path)
    }
    for (const path of item.stale) news.told[path] = now
    news.hasRoutine ||= item.tier === 'routine' || item.unseen.length > 0
    if (item.tier || item.stale.length + item.unseen.length > 0) news.items.push(item)
  }
  return news
}

/** A word from the person waits for no budget. */
export function hasPressingNote(sync: Sync, viewer: Viewer, last: NewsCursor): boolean {
  const range = { afterSeq: last.urgentSeq, throughSeq: sync.bus.meta.head(), sinceTs: 0, limit: MAX_EVENTS }
  const isPressing = (note: Envelope) => note.participant === USER && isNews(note, viewer)
  return sync.bus.events.changes(range, filterOf(viewer, ['note'])).some(({ envelope }) => isPressing(envelope))
}

/** Another worktree's branch is nothing to this session. */
function isElsewhere({ disk }: Sync, { caller }: Viewer, { kind, cwd }: Envelope): boolean {
  return kind === 'checkout' && disk.worktreeOf(cwd) !== disk.worktreeOf(caller.cwd)
}

function isStale(change: FileChange): change is Required<FileChange> {
  return change.seenAt !== undefined && change.seenAt <= change.changedAt
}

/** The peers' events, oldest first. */
function eventsIn(sync: Sync, viewer: Viewer, { last, head, withRoutine }: Stretch): StoredEvent[] {
  const { events } = sync.bus
  // Urgent news keeps however long the session slept. What is older than its last digest is history being indexed.
  const sinceTs = Math.min(last?.urgentAt ?? Infinity, sync.now()) - sync.settings.recentWindowMs
  const limit = last ? MAX_EVENTS : MAX_FIRST_EVENTS
  const read = (kinds: Kind[]) => {
    const filter = filterOf(viewer, kinds)
    if (!last) return events.search({ ...filter, sinceTs, limit }).filter(({ seq }) => seq <= head)
    const afterSeq = withRoutine ? last.routineSeq : last.urgentSeq
    return events.changes({ afterSeq, throughSeq: head, sinceTs, limit }, filter)
  }
  const newest = read(kindsThatAre('news'))
  // When there are too many, each kind gets its own limit, so that a flood of commands buries no note.
  const fresh = newest.length < limit ? newest : kindsThatAre('news').flatMap((kind) => read([kind]))
  const waiting = last ? events.byIds(waitingEvents(last)) : liveClaims(sync, filterOf(viewer, ['claim']))

  const distinct = new Map([...waiting, ...fresh].map((event) => [event.id, event]))
  const ordered = [...distinct.values()].sort((a, b) => a.id - b.id)
  return ordered.filter(({ envelope }) => isNews(envelope, viewer)).filter(createPeerTest(sync, viewer))
}

/** Addressed and pinned notes arrive apart, and a resolved one not at all. */
function isNews(envelope: Envelope, { session }: Viewer): boolean {
  if (envelope.kind !== 'note') return true
  return isForEverybody(envelope) && !envelope.pinned && !(envelope.to && isSameSession(envelope.to, session!))
}

function filterOf(viewer: Viewer, kinds: Kind[]): EventFilter {
  return { ...othersFilter(viewer), projects: viewer.projects, kinds }
}
