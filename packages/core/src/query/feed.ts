import { type EventFilter, hears } from '@agent-sync/bus'
import type { Envelope } from '@agent-sync/contract'
import { viewerOf } from '../ingest/register.ts'
import type { Caller } from '../model/caller.ts'
import { familyIds } from '../model/family.ts'
import type { Sync } from '../model/sync.ts'
import { assertHears } from '../model/viewer.ts'
import { findSession, isPlaceless } from './lookup.ts'

export interface FeedRequest {
  all?: boolean
  session?: string
  participants?: readonly string[]
}

const MAX_CHANGES = 100_000
/** How long before the feed began an event may have happened, and still count as news when it is stored. */
const LATE_RECORD_MS = 60_000

/** Every stored envelope, session by session. */
export function* exportEnvelopes(sync: Sync, caller: Caller, request: FeedRequest): Generator<Envelope> {
  const filter = createFilter(sync, caller, request)()
  const { events } = viewerOf(sync, caller)
  for (const session of sync.bus.sessions.all()) {
    if (session.hidden || filter.sessions?.includes(session.id) === false) continue
    yield* events.ofSession(session, filter).filter((envelope) => !isPlaceless(sync, envelope))
  }
}

/** Each call of the result gives what has happened or ended since the call before. History being indexed is no news. */
export function createFeed(sync: Sync, caller: Caller, request: FeedRequest): () => Envelope[] {
  const { bus } = sync
  const currentFilter = createFilter(sync, caller, request)
  const sinceTs = sync.now() - LATE_RECORD_MS
  let seenSeq = bus.meta.head()
  return () => {
    const range = { afterSeq: seenSeq, throughSeq: bus.meta.head(), sinceTs, limit: MAX_CHANGES }
    if (range.throughSeq === seenSeq) return []
    const viewer = viewerOf(sync, caller)
    const events = hears(viewer.mode) ? viewer.events.changes(range, currentFilter()) : []
    seenSeq = range.throughSeq
    return events.map(({ envelope }) => envelope).filter((envelope) => !isPlaceless(sync, envelope))
  }
}

/** The session is looked up once. Its sub-agents and the project's folders can grow, so those are looked up each time. */
function createFilter(sync: Sync, caller: Caller, { all, session, participants }: FeedRequest): () => EventFilter {
  const viewer = viewerOf(sync, caller)
  assertHears(viewer)
  const target = session === undefined ? undefined : findSession(sync, viewer, session, { all })
  if (target) return () => ({ participants, sessions: familyIds(sync, target) })
  return () => ({ participants, projects: all ? undefined : viewerOf(sync, caller).projects })
}
