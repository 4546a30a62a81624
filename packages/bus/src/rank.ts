// The second half of a ranked search: BM25 over the candidates' own text.
import type { Envelope } from '@agent-sync/contract'
import { findCandidates } from './candidates.ts'
import { parseQuestion, type Term } from './question.ts'
import type { StoredEvent } from './rows.ts'
import { type EventQuery, search } from './search.ts'
import type { View } from './select.ts'
import { textToIndex } from './words.ts'

export interface Ranking {
  /** Best first. */
  events: StoredEvent[]
  terms: WeightedTerm[]
}

export interface WeightedTerm extends Term {
  /** Higher for a rarer one, and 0 for one that the index does not have. */
  weight: number
}

interface Scored {
  event: StoredEvent
  score: number
}

const CANDIDATES = 120
/** BM25's constants, and the length that counts as average. */
const K1 = 1.2
const B = 0.5
const AVERAGE_CHARS = 600
/** What `auth` counts for in `authentication`. */
const PARTIAL_WORD = 0.4
const EVERY_TERM = 1.5
/** A shell takes the quotation marks off a pasted message, and its words still stand side by side. */
const AS_TYPED = 2
/** A word counts for less in a command, its output or a path than in what somebody said. */
const IN_CALL = 0.7
/** What each of a session's best hits adds to its score. */
const SESSION_SHARES = [1, 0.7, 0.5]
/** Each further hit of a session counts for this much of the one before, which leaves room for other sessions. */
const REPEAT = 0.7

/** The events that best answer a question as typed. */
export function rank(db: View, query: EventQuery): Ranking {
  const { text = '', sinceTs = -Infinity, limit } = query
  const { phrases, terms: unweighted } = parseQuestion(text)
  const accept = (envelope: Envelope) =>
    envelope.ts >= sinceTs && holdsPhrases(envelope, phrases) && (query.accept?.(envelope) ?? true)
  const count = Math.max(CANDIDATES, limit)
  const exactly = (words: string) => search(db, { ...query, text: words, accept, limit: count })
  if (unweighted.length === 0) return { events: exactly(phrases.join(' ') || text).slice(0, limit), terms: [] }

  const { events, weights } = findCandidates(db, unweighted, query, count)
  const terms = unweighted.map((term, index) => ({ ...term, weight: weights[index]! }))
  // The index cannot tell a phrase from its words, so the bound must not decide where one is looked for.
  const quoting = phrases.length > 0 ? exactly(phrases.join(' ')) : []
  const typed = text.trim().toLowerCase()
  const scored = [...new Map([...events, ...quoting].map((event) => [event.id, event])).values()]
    .map((event) => ({ event, score: scoreOf(event.envelope, terms, typed) }))
    .filter(({ event, score }) => (score > 0 || phrases.length > 0) && accept(event.envelope))
  return { events: bestFirst(scored).slice(0, limit), terms }
}

function holdsPhrases(envelope: Envelope, phrases: readonly string[]): boolean {
  const text = phrases.length > 0 ? textToIndex(envelope).toLowerCase().replace(/\s+/g, ' ') : ''
  return phrases.every((phrase) => text.includes(phrase))
}

/** BM25, times the share of the question that the text holds. */
function scoreOf(envelope: Envelope, terms: readonly WeightedTerm[], typed: string): number {
  const text = textToIndex(envelope)
  const lower = text.toLowerCase()
  const saturation = K1 * (1 - B + (B * text.length) / AVERAGE_CHARS)
  let [score, held, all] = [0, 0, 0]
  for (const { find, weight } of terms.filter((term) => term.weight > 0)) {
    const frequency = find(text, lower).reduce((sum, { fit }) => sum + (fit === 'whole' ? 1 : PARTIAL_WORD), 0)
    score += (weight * frequency) / (frequency + saturation)
    held += frequency > 0 ? weight : 0
    all += weight
  }
  if (typed.includes(' ') && lower.includes(typed)) score *= AS_TYPED
  return score * (held === all ? EVERY_TERM : held / all) * ('status' in envelope ? IN_CALL : 1)
}

/** A session that comes back to the subject ranks above one that mentions it once. */
function bestFirst(hits: readonly Scored[]): StoredEvent[] {
  const byScore = (a: Scored, b: Scored) => b.score - a.score || b.event.id - a.event.id
  return [...Map.groupBy(hits.toSorted(byScore), ({ event }) => event.session).values()]
    .flatMap((own) => {
      const total = SESSION_SHARES.reduce((sum, share, index) => sum + share * (own[index]?.score ?? 0), 0)
      const boost = total / own[0]!.score || 1
      return own.map(({ event, score }, index) => ({ event, score: score * boost * REPEAT ** index }))
    })
    .sort(byScore)
    .map(({ event }) => event)
}
