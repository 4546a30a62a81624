import { type EventQuery, searchableText, type Session, termsOf, type WeightedTerm } from '@agent-sync/bus'
import { codeOf, SyncError } from '@agent-sync/contract'
import { catchUpOnFilesSince, catchUpOnSession } from '../ingest/catch-up.ts'
import { viewerOf } from '../ingest/register.ts'
import type { Caller } from '../model/caller.ts'
import { familyIds } from '../model/family.ts'
import type { Sync } from '../model/sync.ts'
import { assertHears, othersFilter, type Viewer } from '../model/viewer.ts'
import { searchDeeply } from './deep/search.ts'
import { locateTerms, locateWords } from './excerpt.ts'
import { type Hit, type HitFilter, hitId, isWanted, kindsOf, toAuthor, toHit } from './hits.ts'
import { boundTarget, choices, findSession, isPlaceless, peerSessions } from './lookup.ts'

export const DEFAULT_HITS = 20

const MAX_QUERY_CHARS = 2000
const MIN_TEXT_CHARS = 240
export const WHOLE_PROJECT = '*'

export interface SearchRequest extends HitFilter {
  limit?: number
  /** How many of the first hits to pass over. */
  skip?: number
  /** Makes each hit's text longer than the usual few lines. */
  textChars?: number
  /** Streams the whole files of one session and its sub-agents, tool output included. */
  deep?: boolean
  /** An id prefix or words of a title, or `*` for the whole project. Defaults to the bound session. */
  session?: string
  all?: boolean
}

export interface SearchResult {
  hits: Hit[]
  /** The best come first. Otherwise the newest do. */
  isRanked: boolean
  /** The words of a ranked search that none of its hits holds. */
  missing: string[]
  more: boolean
  /** The one session that was searched, if not the project. */
  sessionId?: string
}

export async function search(sync: Sync, caller: Caller, request: SearchRequest): Promise<SearchResult> {
  const { query = '', limit = DEFAULT_HITS, skip = 0, textChars = 0 } = request
  if (query.length > MAX_QUERY_CHARS)
    throw new SyncError(
      'bad-argument',
      `The query has ${query.length} characters; the limit is ${MAX_QUERY_CHARS}. Search for a few words.`,
    )
  const viewer = viewerOf(sync, caller)
  assertHears(viewer)

  const target = targetOf(sync, viewer, request)
  const deepTarget = request.deep ? (target ?? onlyPeer(sync, viewer, request.participants)) : undefined
  const wanted = { ...request, limit: skip + limit + 1, textChars: Math.max(textChars, MIN_TEXT_CHARS) }
  const { hits, terms } = deepTarget
    ? { hits: await searchDeeply(sync, viewer, deepTarget, wanted), terms: [] }
    : searchIndex(sync, viewer, target, wanted)
  const session = deepTarget ?? target
  return {
    hits: hits.slice(skip, skip + limit),
    isRanked: terms.length > 0,
    missing: missingWords(hits, terms),
    more: hits.length > skip + limit,
    ...(session && { sessionId: session.sessionId }),
  }
}

/** A binding gives way to a request for every project, or for other programs than the bound session's. */
function targetOf(sync: Sync, viewer: Viewer, { session, all, deep, participants }: SearchRequest) {
  if (session === WHOLE_PROJECT) return undefined
  if (session !== undefined) return findSession(sync, viewer, session, { all })
  const bound = all && !deep ? undefined : boundTarget(sync, viewer)
  return bound && (participants?.includes(bound.participant) ?? true) ? bound : undefined
}

function searchIndex(
  sync: Sync,
  viewer: Viewer,
  target: Session | undefined,
  request: SearchRequest & { limit: number; textChars: number },
): { hits: Hit[]; terms: WeightedTerm[] } {
  const { bus } = sync
  const { query = '', participants, sinceTs, beforeTs, limit, all } = request
  // A caller without a session has no work of its own to leave out, and should find its notes again.
  const others = viewer.caller.sessionId === undefined ? {} : othersFilter(viewer)
  const scope = target
    ? { sessions: familyIds(sync, target) }
    : { ...others, projects: all ? undefined : viewer.projects }
  const wanted: EventQuery = {
    ...scope,
    ...(participants && { participants }),
    text: query,
    kinds: kindsOf(request),
    sinceTs,
    beforeTs,
    limit,
    accept: (envelope) => isWanted(sync, envelope, request) && !isPlaceless(sync, envelope),
  }
  const { events, terms } = request.exact
    ? { events: viewer.events.search(wanted), terms: [] }
    : viewer.events.rank(wanted)
  const display = {
    locate: terms.length > 0 ? locateTerms(terms) : locateWords(termsOf(query)),
    folder: target?.cwd ?? (all ? '' : viewer.caller.cwd),
    maxChars: request.textChars,
  }
  const projects = target || all ? undefined : viewer.projects
  const sessions = [...new Set(events.map(({ session }) => session))]
  const authors = new Map(sessions.map((id) => [id, toAuthor(sync, viewer, bus.sessions.get(id), projects)]))
  const hits = events.map(({ id, session, envelope }) => toHit(hitId(id), authors.get(session)!, envelope, display))
  return { hits, terms }
}

/** A pair of Chinese characters need not be a word, so none is named. */
function missingWords(hits: readonly Hit[], terms: readonly WeightedTerm[]): string[] {
  let words = terms.filter(({ text }) => text.length > 2)
  for (const { envelope } of hits) {
    if (words.length === 0) break
    const text = searchableText(envelope!)
    const lower = text.toLowerCase()
    words = words.filter(({ find }) => find(text, lower).length === 0)
  }
  return words.map(({ text }) => text)
}

function onlyPeer(sync: Sync, viewer: Viewer, participants: readonly string[] | undefined): Session {
  const peers = peerSessions(sync, viewer, participants)
  if (peers.length === 1) return peers[0]!
  const advice = 'A deep search reads one session. Name it with fileTarget or --session.'
  throw new SyncError('bad-argument', `${advice}\n${choices(sync, viewer, peers)}`.trimEnd())
}

/** Only the index tells for sure which sessions belong together, and whose modes bind whom. */
async function hasRelatives(sync: Sync, session: Session): Promise<boolean> {
  if (session.parent !== null || session.forkOf !== null || session.unclaimed) return true
  // A sub-agent's file need not hold its parent's id in its name.
  await catchUpOnFilesSince(sync, session.firstTs ?? 0)
  return sync.bus.sessions.heirsOf(session).length > 0 || sync.bus.sessions.hasUnclaimed(session)
}

/** A deep search of a lone session, named by its id, need not wait for the index. Undefined for any other request. */
export async function searchWithoutIndex(
  sync: Sync,
  caller: Caller,
  request: SearchRequest,
): Promise<SearchResult | undefined> {
  const { deep, session } = request
  if (!deep || session === undefined) return undefined
  await catchUpOnSession(sync, session)
  // Words of a title need the index, and trying them here would read the file twice.
  const [named] = sync.bus.sessions.withIdPrefix(session)
  if (!named || (await hasRelatives(sync, named))) return undefined
  const result = await search(sync, caller, request).catch((error: unknown) => {
    if (codeOf(error) !== 'unknown-session') throw error
  })
  return result?.sessionId?.startsWith(session) ? result : undefined
}
