import { countsAs, hasTerms, searchableText, type Session, splitPhrases, termsOf } from '@agent-sync/bus'
import { type Envelope, envelopeId, mergeAll } from '@agent-sync/contract'
import type { Detail } from '@agent-sync/contract/parser'
import { sourceExists } from '@agent-sync/follower'
import { showsCredentials } from '../../ingest/outputs.ts'
import { USER } from '../../model/caller.ts'
import { namesExcluded } from '../../model/exclusion.ts'
import type { Sync } from '../../model/sync.ts'
import type { Viewer } from '../../model/viewer.ts'
import { excerptOf, locateWords } from '../excerpt.ts'
import { type Hit, type HitFilter, hitId, isWanted, kindsOf, textsOf, toAuthor, toHit } from '../hits.ts'
import { filesOf, searchSessionFile } from '../session-file.ts'
import type { DeepRead } from './matcher.ts'
import type { Found } from './read.ts'

interface FoundInSession extends Found {
  /** The event that a detail belongs to, or follows. */
  eventOf(detail: Detail): Envelope | undefined
}

const MIN_TEXT_CHARS = 480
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
  const { phrases, rest } = filter.exact ? { phrases: [], rest: query } : splitPhrases(query.toLowerCase())
  const terms = [...phrases, ...termsOf(rest)]
  const maxChars = Math.max(filter.textChars, MIN_TEXT_CHARS)
  const display = { locate: locateWords(terms), folder: target.cwd, maxChars }
  const excerpt = (text: string) => excerptOf(text, display.locate, Math.min(maxChars, MAX_DETAIL_CHARS))
  const isInTime = ({ ts }: { ts: number }) => ts >= sinceTs && ts < beforeTs

  const hits: Hit[][] = []
  for (const session of sync.bus.sessions.withSubagents(target).filter(({ hidden }) => !hidden)) {
    const read = async (maxMatches: number): Promise<FoundInSession> => {
      const found = await searchSession(sync, viewer, filter, { session, terms, isInTime, excerpt, maxMatches })
      return holdsNewest(found, limit) ? found : read(maxMatches * 16)
    }
    // Some matches are of one event, and some may not be shown.
    const found = await read(limit * 2)
    const author = toAuthor(sync, viewer, session)
    hits.push(
      newest(found.envelopes, limit).map((envelope) => toHit(idOf(sync, envelope), author, envelope, display)),
      newest(found.details, limit).map((detail) => {
        const { ts, kind, text } = detail
        return { id: idOf(sync, found.eventOf(detail)), ...author, ts, kind, ...textsOf(text) }
      }),
    )
  }
  // A call's output has the call's time, and comes out as the newer of the two.
  return newest(hits.flat(), limit).reverse()
}

/** An event that is not indexed yet goes by its envelope's id. */
function idOf({ bus }: Sync, envelope: Envelope | undefined): string {
  const stored = envelope && bus.events.find(envelope)
  return stored ? hitId(stored.id) : (envelope?.id ?? '')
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
  filter: HitFilter & { limit: number },
  deep: DeepRead,
): Promise<FoundInSession> {
  const { session } = deep
  const files = []
  for (const file of filesOf(sync, session).filter(({ path }) => sourceExists(path)))
    files.push(await searchSessionFile(sync, file, deep, viewer.caller.participant === USER))
  const details = files.length > 0 ? files.flatMap((file) => file.details) : keptDetails(sync, viewer, deep)
  const kinds = kindsOf(filter)
  const read = files.flatMap((file) => file.envelopes)
  const stored = files.length > 0 ? storedBeside(sync, viewer, read, filter, deep) : viewer.events.ofSession(session)
  const all = mergeAll([...stored, ...read])
  const wanted = all.filter((envelope) => (kinds?.includes(envelope.kind) ?? true) && isWanted(sync, envelope, filter))

  const isNarrowed = filter.kinds !== undefined || filter.keyOnly === true
  const isOfWanted = createOwnerTest(session, wanted)
  const isOfCredentials = createOwnerTest(session, all.filter(showsCredentials))
  // An output that the file has matched whole is not a second hit for the ends that its command keeps.
  const told = new Set(details.map(({ call = '' }) => envelopeId(session, call)))
  const textOf = (found: Envelope) =>
    found.kind === 'command' && told.has(found.id) ? (found.command ?? '') : searchableText(found)
  return {
    envelopes: wanted.filter((envelope) => deep.isInTime(envelope) && hasTerms(textOf(envelope), deep.terms)),
    details: details.filter((detail) => (!isNarrowed || isOfWanted(detail)) && !isOfCredentials(detail)),
    droppedTs: Math.max(-Infinity, ...files.map((file) => file.droppedTs)),
    eventOf: ({ call, ts }) =>
      all.find(({ id }) => call !== undefined && id === envelopeId(session, call)) ??
      newest(
        all.filter((envelope) => envelope.ts <= ts && countsAs('listed', envelope.kind)),
        1,
      )[0],
  }
}

/** Whether a detail belongs to one of these calls, or to the script that made one. */
function createOwnerTest(session: Session, calls: readonly Envelope[]): (detail: Detail) => boolean {
  const ids = new Set(calls.flatMap((call) => ('script' in call ? [call.id, call.script] : call.id)))
  return ({ call }) => call !== undefined && ids.has(envelopeId(session, call))
}

/** What the store adds to these envelopes, and its own matches: hooks, notes and changes are in no file. */
function storedBeside(
  sync: Sync,
  { events }: Viewer,
  read: readonly Envelope[],
  filter: HitFilter & { limit: number },
  { session, terms }: DeepRead,
): Envelope[] {
  const { sinceTs, beforeTs, limit } = filter
  const twins = read.flatMap((envelope) => (envelope.kind === 'prompt' ? [] : (events.find(envelope)?.id ?? [])))
  const matches = events.search({
    sessions: [session.id],
    text: terms.join(' '),
    kinds: kindsOf(filter),
    sinceTs,
    beforeTs,
    limit,
    accept: (envelope) => isWanted(sync, envelope, filter) && hasTerms(searchableText(envelope), terms),
  })
  return [...events.byIds(twins), ...matches].map(({ envelope }) => envelope)
}

/** The matches among the details that a program without files has recorded. They were redacted then. */
function keptDetails(sync: Sync, viewer: Viewer, deep: DeepRead): Detail[] {
  const { session } = deep
  const events = viewer.events.around(session, 0, { before: 0, after: -1 }, {})
  return events.flatMap(({ id, envelope }) => {
    const call = envelope.kind === 'prompt' ? undefined : envelope.id.slice(envelopeId(session, '').length)
    return sync.bus.details
      .of(id)
      .filter((detail) => deep.isInTime(detail) && hasTerms(detail.text, deep.terms))
      .filter(({ text }) => !namesExcluded(sync, text, session.cwd))
      .map((detail) => ({ ...detail, call, text: deep.excerpt(detail.text) }))
  })
}
