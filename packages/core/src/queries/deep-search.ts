import { existsSync } from 'node:fs'
import { hasTerms, searchableText, type Session, termsOf } from '@agent-sync/bus'
import { type Detail, type Envelope, mergeAll } from '@agent-sync/contract'
import { shortId } from '../naming.ts'
import type { Sync } from '../sync.ts'
import { snippet } from './describe.ts'
import { createHitMaker, type Hit, type HitFilter, isWanted, kindsOf } from './hits.ts'
import { callTimes, type DeepRead, filesOf, readSessionFile } from './session-file.ts'

const MIN_TEXT_CHARS = 480
/** Every match in a file is held until its end, so a tool's output is never shown at greater length. */
const MAX_DETAIL_CHARS = 2000

/** Searches the files of a session and its sub-agents, and what only the store has of them. Newest first. */
export async function searchDeeply(
  sync: Sync,
  target: Session,
  filter: HitFilter & { limit: number; textChars: number },
): Promise<Hit[]> {
  const { query = '', participants, sinceTs = -Infinity, beforeTs = Infinity, limit } = filter
  if (participants && !participants.includes(target.participant)) return []
  const terms = termsOf(query)
  const maxChars = Math.max(filter.textChars, MIN_TEXT_CHARS)
  const deep = { terms, excerpt: (text: string) => snippet(text, terms, Math.min(maxChars, MAX_DETAIL_CHARS)) }
  const toHit = createHitMaker(sync, { terms, folder: target.cwd, maxChars })
  const isInTime = ({ ts }: { ts: number }) => ts >= sinceTs && ts < beforeTs

  const hits: Hit[][] = []
  for (const session of sync.bus.sessions.withSubagents(target).filter(({ hidden }) => !hidden)) {
    const { envelopes, details } = await searchSession(sync, session, filter, deep)
    const { participant, sessionId } = session
    const author = { participant, sessionId, shortId: shortId(sync, sessionId) }
    hits.push(
      envelopes.filter(isInTime).map(toHit),
      details.filter(isInTime).map((detail) => ({ ...author, ...detail })),
    )
  }
  // A call's output has the call's time, and comes out as the newer of the two.
  const oldestFirst = hits.flat().sort((a, b) => a.ts - b.ts)
  return oldestFirst.slice(-limit).reverse()
}

async function searchSession(
  sync: Sync,
  session: Session,
  filter: HitFilter,
  deep: DeepRead,
): Promise<{ envelopes: Envelope[]; details: Detail[] }> {
  const files = []
  for (const { adapter, path } of filesOf(sync, session)) {
    if (existsSync(path)) files.push(await readSessionFile(sync, path, { adapter, deep }))
  }
  const kinds = kindsOf(filter)
  const all = mergeAll([...sync.bus.events.ofSession(session), ...files.flatMap((file) => file.envelopes)])
  const wanted = all.filter((envelope) => (kinds?.includes(envelope.kind) ?? true) && isWanted(sync, envelope, filter))

  const isNarrowed = filter.kinds !== undefined || filter.keyOnly === true
  const wantedCalls = callTimes(wanted, all)
  return {
    envelopes: wanted.filter((envelope) => hasTerms(searchableText(envelope), deep.terms)),
    details: files.flatMap((file) => file.details).filter((detail) => !isNarrowed || wantedCalls.has(detail.ts)),
  }
}
