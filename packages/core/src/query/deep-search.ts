import { existsSync } from 'node:fs'
import { hasTerms, searchableText, type Session, termsOf } from '@agent-sync/bus'
import { type Envelope, envelopeId, mergeAll } from '@agent-sync/contract'
import type { Detail } from '@agent-sync/contract/parser'
import { USER } from '../model/caller.ts'
import { shortId } from '../model/names.ts'
import type { Sync } from '../model/sync.ts'
import type { Viewer } from '../model/viewer.ts'
import { snippet } from './describe.ts'
import { createHitMaker, type Hit, type HitFilter, isWanted, kindsOf } from './hits.ts'
import type { DeepRead, Matches } from './matches.ts'
import { filesOf, readSessionFile } from './session-file.ts'

interface Found extends Matches {
  envelopes: Envelope[]
}

const MIN_TEXT_CHARS = 480
/** Every match in a file may be held until its end, so a tool's output is never shown at greater length. */
const MAX_DETAIL_CHARS = 2000

/** Searches the files of a session and its sub-agents, and what only the store has of them. Newest first. */
export async function searchDeeply(
  sync: Sync,
  viewer: Viewer,
  target: Session,
  filter: HitFilter & { limit: number; textChars: number },
): Promise<Hit[]> {
  const { query = '', participants, sinceTs = -Infinity, beforeTs = Infinity, limit } = filter
  if (participants && !participants.includes(target.participant)) return []
  const terms = termsOf(query)
  const maxChars = Math.max(filter.textChars, MIN_TEXT_CHARS)
  const excerpt = (text: string) => snippet(text, terms, Math.min(maxChars, MAX_DETAIL_CHARS))
  const toHit = createHitMaker(sync, { terms, folder: target.cwd, maxChars })
  const isInTime = ({ ts }: { ts: number }) => ts >= sinceTs && ts < beforeTs

  const hits: Hit[][] = []
  for (const session of sync.bus.sessions.withSubagents(target).filter(({ hidden }) => !hidden)) {
    const read = (keepsAll: boolean) =>
      searchSession(sync, viewer, session, filter, { terms, isInTime, excerpt, keepsAll })
    const quick = await read(false)
    const { envelopes, details } = holdsNewest(quick, limit) ? quick : await read(true)
    const { participant, sessionId } = session
    const author = { participant, sessionId, shortId: shortId(sync, sessionId) }
    hits.push(
      newest(envelopes, limit).map(toHit),
      details.map(({ ts, kind, text }) => ({ ...author, ts, kind, text })),
    )
  }
  // A call's output has the call's time, and comes out as the newer of the two.
  return newest(hits.flat(), limit).reverse()
}

/** Oldest first. */
function newest<Event extends { ts: number }>(events: Event[], limit: number): Event[] {
  return events.toSorted((a, b) => a.ts - b.ts).slice(-limit)
}

function holdsNewest({ envelopes, details, droppedTs }: Found, limit: number): boolean {
  return droppedTs === -Infinity || [...envelopes, ...details].filter(({ ts }) => ts > droppedTs).length >= limit
}

async function searchSession(
  sync: Sync,
  viewer: Viewer,
  session: Session,
  filter: HitFilter,
  deep: DeepRead,
): Promise<Found> {
  const files = []
  for (const { adapter, path } of filesOf(sync, session)) {
    if (existsSync(path))
      files.push(await readSessionFile(sync, path, { adapter, deep, showsHeld: viewer.caller.participant === USER }))
  }
  const kinds = kindsOf(filter)
  const all = mergeAll([...viewer.events.ofSession(session), ...files.flatMap((file) => file.envelopes)])
  const wanted = all.filter((envelope) => (kinds?.includes(envelope.kind) ?? true) && isWanted(sync, envelope, filter))

  const isNarrowed = filter.kinds !== undefined || filter.keyOnly === true
  const wantedCalls = new Set(wanted.flatMap((call) => ('script' in call ? [call.id, call.script] : call.id)))
  const isOfWanted = ({ call }: Detail) => call !== undefined && wantedCalls.has(envelopeId(session, call))
  // An output that the file has matched whole is not a second hit for the ends that its command keeps.
  const told = new Set(files.flatMap((file) => file.details).map(({ call = '' }) => envelopeId(session, call)))
  const textOf = (found: Envelope) =>
    found.kind === 'command' && told.has(found.id) ? (found.command ?? '') : searchableText(found)
  return {
    envelopes: wanted.filter((envelope) => deep.isInTime(envelope) && hasTerms(textOf(envelope), deep.terms)),
    details: files.flatMap((file) => file.details).filter((detail) => !isNarrowed || isOfWanted(detail)),
    droppedTs: Math.max(-Infinity, ...files.map((file) => file.droppedTs)),
  }
}
