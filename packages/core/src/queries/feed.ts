import { hears } from '@agent-sync/bus'
import type { Envelope } from '@agent-sync/contract'
import { assertHears, type Caller, viewerOf } from '../caller.ts'
import type { Sync } from '../sync.ts'
import { findSession } from './lookup.ts'

export interface FeedRequest {
  all?: boolean
  session?: string
  participants?: readonly string[]
}

const MAX_CHANGES = 100_000

/** Every stored envelope, session by session. */
export function* exportEnvelopes(sync: Sync, caller: Caller, request: FeedRequest): Generator<Envelope> {
  assertHears(viewerOf(sync, caller))
  const filter = filterOf(sync, caller, request)
  for (const session of sync.bus.sessions.all()) {
    if (session.hidden || filter.sessions?.includes(session.id) === false) continue
    // A title can outlive its session's file, and then nothing says which project it is from.
    yield* sync.bus.events.ofSession(session, filter).filter(({ kind }) => kind !== 'session' || session.cwd !== '')
  }
}

/** Each call of the result gives what has happened or ended since the call before. */
export function createFeed(sync: Sync, caller: Caller, request: FeedRequest): () => Envelope[] {
  const { bus } = sync
  let afterSeq = bus.meta.head()
  filterOf(sync, caller, request)
  return () => {
    const throughSeq = bus.meta.head()
    if (throughSeq === afterSeq || !hears(viewerOf(sync, caller).mode)) return []
    const events = bus.events.changes(
      { afterSeq, throughSeq, sinceTs: -Infinity, limit: MAX_CHANGES },
      filterOf(sync, caller, request),
    )
    afterSeq = throughSeq
    return events.map(({ envelope }) => envelope)
  }
}

function filterOf(sync: Sync, caller: Caller, { all, session, participants }: FeedRequest) {
  const viewer = viewerOf(sync, caller)
  const target = session === undefined ? undefined : findSession(sync, viewer, session, { all })
  const sessions = target && sync.bus.sessions.withSubagents(target).map(({ id }) => id)
  return { sessions, participants, projects: all || target ? undefined : viewer.projects }
}
