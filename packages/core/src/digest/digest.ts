import { hears, type StoredEvent } from '@agent-sync/bus'
import { frame, type Kind } from '@agent-sync/contract'
import { type Caller, type Viewer, viewerOf } from '../caller.ts'
import { liveClaims } from '../gate/findings.ts'
import { createPeerTest, othersFilter } from '../peers.ts'
import type { Sync } from '../sync.ts'
import { type News, renderNews } from './render.ts'
import { createUseClock, isUrgent, staleFiles } from './urgency.ts'

const CURSOR_PREFERENCE = 'digest'
const MINUTE_MS = 60_000
const MAX_EVENTS = 2000
const NEWS: Kind[] = ['prompt', 'answer', 'command', 'edit', 'turn', 'note', 'claim']

/** Routine news waits while the digests so far have used more than this share of the context: 18,000 characters an hour. */
const MS_PER_CHAR = 200
const BURST_MS = 5 * MINUTE_MS

/** Where a session stands in the news. Plain data, to be handed back to `acknowledgeDigest`. */
export interface DigestCursor {
  /** Urgent news has been told up to this sequence number, at this time. */
  urgentSeq: number
  urgentAt: number
  routineSeq: number
  routineAt: number
  /** The time at which the characters used so far will have been earned. */
  paidAt: number
  /** When each file was last reported as changed, and the further changes that wait for that minute to pass. */
  told: Record<string, number>
  held: number[]
}

export interface Digest {
  /** Absent when nothing is new. */
  text?: string
  /** Absent when the cursor need not move. */
  cursor?: DigestCursor
}

export interface DigestOptions {
  /** The person has just written, so routine news comes too. */
  atPrompt?: boolean
}

/** What peers did that this session has not been told. It changes nothing. Catch up first. */
export function peekDigest(sync: Sync, caller: Caller, options: DigestOptions = {}): Digest {
  const { text, cursor } = sync.settings.watch ? unseenBy(sync, digestViewer(sync, caller), options) : {}
  return { ...(text && { text: frame(text) }), ...(cursor && { cursor }) }
}

/** Call once the digest has reached the session. */
export function acknowledgeDigest({ bus }: Sync, { participant, sessionId = '' }: Caller, cursor: DigestCursor): void {
  const session = bus.sessions.find({ participant, sessionId })
  if (session) bus.sessions.setPreference(session, CURSOR_PREFERENCE, cursor)
}

/** Both at once, so that hooks which run side by side do not tell the same news twice. */
export function takeDigest(
  sync: Sync,
  caller: Caller,
  options: DigestOptions & { deadline?: number } = {},
): string | undefined {
  return sync.bus.write(() => {
    const { text, cursor } = peekDigest(sync, caller, options)
    if (cursor) acknowledgeDigest(sync, caller, cursor)
    return text
  }, options.deadline)
}

/** Starts the session's digests afresh, for when its context has lost the earlier ones. */
export function resetDigest(sync: Sync, caller: Caller): void {
  const { session } = viewerOf(sync, caller)
  if (session) sync.bus.sessions.setPreference(session, CURSOR_PREFERENCE, undefined)
}

/** The digest without its frame. */
export function unseenBy(sync: Sync, viewer: Viewer, { atPrompt = false }: DigestOptions): Digest {
  const { session } = viewer
  if (!session || session.parent !== null || !hears(viewer.mode) || viewer.caller.sessionId === undefined) return {}
  const now = sync.now()
  const head = sync.bus.meta.head()
  const last = sync.bus.sessions.preference<DigestCursor>(session, CURSOR_PREFERENCE)
  const isRoutineDue = !last || atPrompt || (now - last.routineAt >= MINUTE_MS && last.paidAt - now < BURST_MS)
  if (last && last.held.length === 0 && head === (isRoutineDue ? last.routineSeq : last.urgentSeq)) return {}

  const told = Object.fromEntries(Object.entries(last?.told ?? {}).filter(([, at]) => now - at < MINUTE_MS))
  const news = sortNews(sync, viewer, gather(sync, viewer, last, head, isRoutineDue), last, told)
  const routine = isRoutineDue ? news.routine : []
  const text = renderNews(sync, viewer, { urgent: news.urgent, routine }, atPrompt || !last ? 200 : 70)
  for (const path of news.urgent.flatMap(({ stale }) => stale)) told[path] = now

  const cursor: DigestCursor = {
    urgentSeq: head,
    urgentAt: now,
    routineSeq: isRoutineDue ? head : last.routineSeq,
    routineAt: text && routine.length > 0 ? now : (last?.routineAt ?? 0),
    paidAt: Math.max(last?.paidAt ?? 0, now) + (text ? frame(text).length * MS_PER_CHAR : 0),
    told,
    held: news.held,
  }
  return { text, cursor }
}

/** A call may run in another folder, but the digest is always that of the session's own. */
function digestViewer(sync: Sync, caller: Caller): Viewer {
  const cwd = sync.bus.sessions.find({ participant: caller.participant, sessionId: caller.sessionId ?? '' })?.cwd
  return viewerOf(sync, { ...caller, cwd: cwd || caller.cwd })
}

function gather(
  sync: Sync,
  viewer: Viewer,
  last: DigestCursor | undefined,
  head: number,
  isRoutineDue: boolean,
): StoredEvent[] {
  const { events } = sync.bus
  const { recentWindowMs } = sync.settings
  const filter = { ...othersFilter(viewer), projects: viewer.projects, kinds: NEWS }
  const found = last
    ? [
        ...events.byIds(last.held),
        ...events.changes(
          {
            afterSeq: isRoutineDue ? last.routineSeq : last.urgentSeq,
            throughSeq: head,
            sinceTs: Math.min(last.urgentAt, sync.now()) - recentWindowMs,
            limit: MAX_EVENTS,
          },
          filter,
        ),
      ]
    : [
        ...liveClaims(sync, filter),
        ...events.search({ ...filter, sinceTs: sync.now() - recentWindowMs, limit: MAX_EVENTS }),
      ].filter(({ seq }) => seq <= head)
  return [...new Map(found.map((event) => [event.id, event])).values()].filter(createPeerTest(sync, viewer))
}

function sortNews(
  sync: Sync,
  viewer: Viewer,
  events: StoredEvent[],
  last: DigestCursor | undefined,
  told: Record<string, number>,
) {
  const news: News & { held: number[] } = { urgent: [], routine: [], held: [] }
  const usedAt = createUseClock(sync, viewer)
  const recentSince = sync.now() - sync.settings.recentWindowMs
  for (const event of events) {
    const isUntold = !last || event.seq > last.urgentSeq || last.held.includes(event.id)
    const stale = staleFiles(sync, event, usedAt)
    // A peer that saves one file every few seconds is reported once a minute, unless it was read in between.
    const isRepeat = stale.every((path) => (told[path] ?? -Infinity) > usedAt(path)!)
    if (isUrgent(sync, event) || (stale.length > 0 && !isRepeat)) {
      if (isUntold) news.urgent.push({ ...event, stale })
    } else if (stale.length > 0) {
      if (isUntold) news.held.push(event.id)
    } else if (event.envelope.ts >= recentSince) news.routine.push(event)
  }
  return news
}
