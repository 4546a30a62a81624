import { existsSync } from 'node:fs'
import { hasTerms, searchableText, type Session, termsOf } from '@agent-sync/bus'
import { type Detail, type Envelope, formatTime, type Kind, KINDS, mergeAll, SyncError } from '@agent-sync/contract'
import { assertHears, type Caller, type Viewer, viewerOf } from '../caller.ts'
import { onlyLooks } from '../digest/summary.ts'
import { plain, quoted, shortId } from '../naming.ts'
import { othersFilter } from '../peers.ts'
import type { Sync } from '../sync.ts'
import { describe, snippet } from './describe.ts'
import { choices, peerSessions, targetOf } from './lookup.ts'
import { filesOf, readSessionFile } from './session-file.ts'

export const DEFAULT_HITS = 20
export const MAX_QUERY_CHARS = 2000

const SNIPPET_CHARS = 240
const LISTED: Kind[] = KINDS.filter((kind) => !['session', 'turn', 'usage', 'heartbeat'].includes(kind))
const KEY: Kind[] = ['prompt', 'answer', 'edit', 'command', 'note', 'claim']

export interface SearchRequest {
  query?: string
  participants?: readonly string[]
  kinds?: readonly Kind[]
  /** Prompts, conclusions, edits, notes, claims, and commands that do more than look. */
  keyOnly?: boolean
  sinceTs?: number
  beforeTs?: number
  limit?: number
  /** Streams the session's whole file, tool output included. */
  deep?: boolean
  /** An id prefix or words of a title. Defaults to the bound session. */
  session?: string
  all?: boolean
}

export interface Hit {
  participant: string
  sessionId: string
  shortId: string
  ts: number
  kind: Kind | Detail['kind']
  /** The match in its context, on one line. */
  text: string
  /** Absent for what only a deep search finds. */
  envelope?: Envelope
}

export interface SearchResult {
  /** Newest first. */
  hits: Hit[]
  /** There are older ones. */
  more: boolean
  /** The one session that was searched, if not the project. */
  sessionId?: string
}

export async function search(sync: Sync, caller: Caller, request: SearchRequest): Promise<SearchResult> {
  const { query = '', limit = DEFAULT_HITS, all } = request
  if (query.length > MAX_QUERY_CHARS)
    throw new SyncError(
      'bad-argument',
      `The query has ${query.length} characters; the limit is ${MAX_QUERY_CHARS}. Search for a few words.`,
    )
  const viewer = viewerOf(sync, caller)
  assertHears(viewer)
  const target =
    all && request.session === undefined && !request.deep ? undefined : targetOf(sync, viewer, request.session, { all })
  const session = request.deep ? (target ?? onlyPeer(sync, viewer)) : target
  const hits =
    request.deep && session
      ? await searchDeeply(sync, session, request)
      : searchIndex(sync, viewer, session, { ...request, limit: limit + 1 })
  return { hits: hits.slice(0, limit), more: hits.length > limit, ...(session && { sessionId: session.sessionId }) }
}

/** One line for a model. */
export function renderHit({ ts, participant, shortId: id, kind, text }: Hit): string {
  return `${formatTime(ts).slice(5)} ${plain(`${participant} ${id}`, 80)} ${kind}: ${quoted(text, 2 * SNIPPET_CHARS)}`
}

function searchIndex(
  sync: Sync,
  viewer: Viewer,
  session: Session | undefined,
  request: SearchRequest & { limit: number },
): Hit[] {
  const { bus } = sync
  const { query = '', sinceTs, beforeTs, limit, all } = request
  const others = viewer.caller.sessionId === undefined ? {} : othersFilter(viewer)
  const scope = session
    ? { sessions: bus.sessions.withSubagents(session).map(({ id }) => id) }
    : { ...others, projects: all ? undefined : viewer.projects }
  const participants = request.participants ?? ('participants' in scope ? scope.participants : undefined)
  const accept = (envelope: Envelope) =>
    envelope.kind !== 'session' || envelope.cwd !== '' || bus.sessions.find(envelope)?.lastTs !== null
  const events = bus.events.search({
    ...scope,
    participants,
    text: query,
    kinds: kindsOf(request),
    sinceTs,
    beforeTs,
    limit,
    accept: (envelope) => accept(envelope) && isKey(sync, envelope, request),
  })
  const toHit = createHitMaker(sync, termsOf(query), all ? '' : (session?.cwd ?? viewer.caller.cwd), SNIPPET_CHARS)
  return events.map(({ envelope }) => toHit(envelope))
}

async function searchDeeply(sync: Sync, session: Session, request: SearchRequest): Promise<Hit[]> {
  const { query = '', sinceTs = -Infinity, beforeTs = Infinity, participants } = request
  if (participants && !participants.includes(session.participant)) return []
  const terms = termsOf(query)
  const deep = { terms, excerpt: (text: string) => snippet(text, terms, 2 * SNIPPET_CHARS) }
  const files = []
  for (const { adapter, path } of filesOf(sync, session))
    if (existsSync(path)) files.push(await readSessionFile(sync, path, { adapter, deep }))

  const kinds = kindsOf(request)
  const envelopes = mergeAll([
    ...sync.bus.events
      .search({
        sessions: [session.id],
        text: query,
        limit: (request.limit ?? DEFAULT_HITS) + 1,
        kinds,
        sinceTs: request.sinceTs,
        beforeTs: request.beforeTs,
      })
      .map(({ envelope }) => envelope),
    ...files.flatMap((file) => file.envelopes),
  ])
  const matches = envelopes.filter(
    (envelope) =>
      (kinds?.includes(envelope.kind) ?? true) &&
      isKey(sync, envelope, request) &&
      hasTerms(searchableText(envelope), terms),
  )
  const calls = new Set(envelopes.filter((envelope) => request.kinds?.includes(envelope.kind)).map(({ ts }) => ts))
  const details = files
    .flatMap((file) => file.details)
    .filter(({ ts }) => (request.kinds ? calls.has(ts) : !request.keyOnly))

  const { participant, sessionId } = session
  const id = shortId(sync, sessionId)
  return [
    ...matches.map(createHitMaker(sync, terms, session.cwd, 2 * SNIPPET_CHARS)),
    ...details.map((detail): Hit => ({ participant, sessionId, shortId: id, ...detail })),
  ]
    .filter(({ ts }) => ts >= sinceTs && ts < beforeTs)
    .reverse()
    .sort((a, b) => b.ts - a.ts)
}

function createHitMaker(
  sync: Sync,
  terms: readonly string[],
  folder: string,
  maxChars: number,
): (envelope: Envelope) => Hit {
  const ids = new Map<string, string>()
  return (envelope) => {
    const { participant, sessionId, ts, kind } = envelope
    if (!ids.has(sessionId)) ids.set(sessionId, shortId(sync, sessionId))
    return {
      participant,
      sessionId,
      shortId: ids.get(sessionId)!,
      ts,
      kind,
      text: snippet(describe(envelope, folder), terms, maxChars),
      envelope,
    }
  }
}

function kindsOf({ kinds, keyOnly, query }: SearchRequest): readonly Kind[] | undefined {
  return kinds ?? (keyOnly ? KEY : query?.trim() ? undefined : LISTED)
}

function isKey(sync: Sync, envelope: Envelope, { keyOnly }: SearchRequest): boolean {
  return !keyOnly || !(onlyLooks(sync, envelope) || (envelope.kind === 'answer' && envelope.final === false))
}

function onlyPeer(sync: Sync, viewer: Viewer): Session {
  const peers = peerSessions(sync, viewer)
  if (peers.length === 1) return peers[0]!
  throw new SyncError(
    'bad-argument',
    `A deep search reads one session. Name it with fileTarget or --session.\n${choices(sync, viewer, peers)}`.trimEnd(),
  )
}
