// Which of the peers' events a session has not been told, and how urgent each is.
import type { StoredEvent } from '@agent-sync/bus'
import { type Envelope, isSameSession, lastTime } from '@agent-sync/contract'
import { MINUTE_MS } from '@agent-sync/contract/internal'
import { createChangeReader, type FileChange, writtenKeys } from '@agent-sync/ledger'
import { USER } from '../model/caller.ts'
import { isAuthorless } from '../model/changes.ts'
import { isWorthTelling } from '../model/commands.ts'
import { isForEverybody } from '../model/notes.ts'
import { createPeerTest } from '../model/peers.ts'
import type { Sync } from '../model/sync.ts'
import { usesOf } from '../model/uses.ts'
import type { Viewer } from '../model/viewer.ts'
import type { NewsCursor, Waiting } from './cursor.ts'
import { readNews, type NewsRange } from './reading.ts'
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
  /** There was more than was read. */
  isPartial: boolean
}

/** The last of a session's calls on a file may have failed, or not have ended. */
const USES_PER_FILE = 4
const MAX_NOTES = 100

export function newsFor(sync: Sync, viewer: Viewer, range: NewsRange): News {
  const { last, withRoutine } = range
  const now = sync.now()
  const { events: read, isPartial } = readNews(sync, viewer, range)
  const events = concerning(sync, viewer, read)
  const written = new Set(
    events.flatMap(({ envelope }) => (envelope.kind === 'claim' ? [] : writtenKeys(envelope, sync.disk))),
  )
  const changesBy = createChangeReader(usesOf(sync, viewer, [...written], 0, USES_PER_FILE), sync.disk)

  const toldBefore = Object.fromEntries(Object.entries(last?.told ?? {}).filter(([, at]) => now - at < MINUTE_MS))
  const news: News = { items: [], hasRoutine: false, isPartial, told: { ...toldBefore }, held: {} }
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
  const filter = { projects: viewer.projects, participants: [USER], afterSeq: last.urgentSeq, limit: MAX_NOTES }
  return sync.bus.events.notes(filter).some(({ envelope }) => isNews(envelope, viewer))
}

/** Another worktree's branch is nothing to this session. */
function isElsewhere({ disk }: Sync, { caller }: Viewer, { kind, cwd }: Envelope): boolean {
  return kind === 'checkout' && disk.worktreeOf(cwd) !== disk.worktreeOf(caller.cwd)
}

function isStale(change: FileChange): change is Required<FileChange> {
  return change.seenAt !== undefined && change.seenAt <= change.changedAt
}

/** Those that concern the viewer, once each and oldest first. */
function concerning(sync: Sync, viewer: Viewer, events: readonly StoredEvent[]): StoredEvent[] {
  const ordered = [...new Map(events.map((event) => [event.id, event])).values()].sort((a, b) => a.id - b.id)
  return ordered.filter(({ envelope }) => isNews(envelope, viewer)).filter(createPeerTest(sync, viewer))
}

/** Addressed and pinned notes arrive apart, and a resolved one not at all. */
function isNews(envelope: Envelope, { session }: Viewer): boolean {
  if (envelope.kind !== 'note') return true
  return isForEverybody(envelope) && !envelope.pinned && !(envelope.to && isSameSession(envelope.to, session!))
}
