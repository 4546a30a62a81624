// The first half of a ranked search. The index knows which events hold a word, and no more, so it proposes those that
// hold the rarest words. Every list is bounded, which keeps the cost level as the store grows.
import type { Term } from './question.ts'
import { firstIdAt, type StoredEvent } from './rows.ts'
import { BY_WORDS, eventsInScope, hasFewEvents } from './search.ts'
import { byEvent, Conditions, type EventFilter, filtered, LIMIT, select, type View } from './select.ts'

export interface Candidates {
  events: StoredEvent[]
  /** The inverse document frequency of each term; 0 for one that no event holds. */
  weights: number[]
}

/** The newest events that hold a term. */
interface Postings {
  expression: string
  ids: number[]
  isCut: boolean
}

type Lister = (expression: string, limit: number) => number[]

const MAX_POSTINGS = 2000
/** Of a list that applies the filter, for which each row costs a look-up. */
const MAX_FILTERED_POSTINGS = 400
/** How many proposals are tried against the filter for each one that is wanted. */
const TRIES = 4

export function findCandidates(db: View, terms: readonly Term[], filter: EventFilter, count: number): Candidates {
  const list = createLister(db, filter, false)
  const postings = terms.map((term) => postingsOf(list, term, MAX_POSTINGS))
  const weights = weightsOf(db, postings)
  const proposed = propose(list, postings, weights, count)
  const events = load(db, filter, proposed.slice(0, count * TRIES), count)
  const isAll = proposed.length <= count * TRIES && !postings.some(({ isCut }) => isCut)
  if (isAll || events.length >= count / 2) return { events, weights }

  // The best of the whole store lie outside the filter.
  const listWithin = createLister(db, filter, true)
  const within = postings.map(({ expression }) =>
    listPostings(listWithin, expression, Math.max(count, MAX_FILTERED_POSTINGS)),
  )
  return { events: load(db, filter, propose(listWithin, within, weights, count), count), weights }
}

function createLister(db: View, filter: EventFilter, isFiltered: boolean): Lister {
  const { sinceTs = 0, beforeTs = Infinity } = filter
  const conditions = isFiltered ? filtered(filter) : Object.assign(new Conditions(), { sql: 'TRUE' })
  conditions.and(
    'words.rowid >= CAST(? AS INTEGER) AND words.rowid < CAST(? AS INTEGER)',
    firstIdAt(sinceTs),
    firstIdAt(beforeTs),
  )
  if (isFiltered && hasFewEvents(db, filter)) {
    const { sql, values } = eventsInScope(filter)!
    conditions.and(`+words.rowid IN (${sql})`, ...values)
  }
  // One JSON text is far cheaper to hand over than thousands of rows.
  const sql = `SELECT json_group_array(id) ids FROM (SELECT words.rowid id FROM ${isFiltered ? BY_WORDS : 'words'}
    WHERE ${conditions.sql} AND words MATCH ? ORDER BY words.rowid DESC ${LIMIT})`
  return (expression, limit) =>
    JSON.parse(db.get<{ ids: string }>(sql, ...conditions.values, expression, limit)!.ids) as number[]
}

function postingsOf(list: Lister, { expression, prefixExpression }: Term, limit: number): Postings {
  const forms = listPostings(list, expression, limit)
  return forms.ids.length > limit / 10 || prefixExpression === expression
    ? forms
    : listPostings(list, prefixExpression, limit)
}

function listPostings(list: Lister, expression: string, limit: number): Postings {
  const ids = list(expression, limit)
  return { expression: `(${expression})`, ids, isCut: ids.length === limit }
}

/** A list that was cut is taken to go on as densely through the rest of the store's time. */
function weightsOf(db: View, postings: readonly Postings[]): number[] {
  const { total, span } = db.get<{ total: number; span: number }>(
    'SELECT (SELECT max(seq) FROM events) total, (SELECT max(id) FROM events) - (SELECT min(id) FROM events) span',
  )!
  return postings.map(({ ids, isCut }) => {
    const estimate = isCut ? (ids.length * span) / (ids[0]! - ids.at(-1)!) : 0
    const holders = Math.max(ids.length, Math.min(estimate, total / 4))
    return holders === 0 ? 0 : Math.log(1 + (Math.max(total - holders, 0) + 0.5) / (holders + 0.5))
  })
}

/** By the weight of the terms that each is known to hold, and then newest first. */
function propose(list: Lister, postings: readonly Postings[], weights: readonly number[], count: number): number[] {
  const holders = postings.map(({ ids }) => ids)
  const common = [...postings.keys()].filter((term) => postings[term]!.isCut).sort((a, b) => weights[b]! - weights[a]!)
  const rare = postings.filter(({ ids, isCut }) => ids.length > 0 && !isCut).map(({ expression }) => expression)
  const expressionOf = (term: number) => postings[term]!.expression
  const add = (term: number, ids: number[]) => (holders[term] = holders[term]!.concat(ids))
  // A common word's older events are reached beside a rare word, or beside as many common ones as narrow them down.
  if (rare.length > 0)
    for (const term of common) add(term, list(`${expressionOf(term)} AND (${rare.join(' OR ')})`, MAX_POSTINGS))
  for (let size = 2; size <= common.length; size++) {
    const together = common.slice(0, size)
    const ids = list(together.map(expressionOf).join(' AND '), count)
    for (const term of together) add(term, ids)
    if (ids.length < count) break
  }

  const scores = new Map<number, number>()
  for (const [term, ids] of holders.entries())
    for (const id of postings[term]!.isCut ? new Set(ids) : ids) scores.set(id, (scores.get(id) ?? 0) + weights[term]!)
  const least =
    Float64Array.from(scores.values())
      .sort()
      .at(-count * TRIES - 1) ?? 0
  const best: number[] = []
  scores.forEach((score, id) => score >= least && best.push(id))
  return best.sort((a, b) => scores.get(b)! - scores.get(a)! || b - a)
}

/** The first `count` that pass the filter. */
function load(db: View, filter: EventFilter, ids: readonly number[], count: number): StoredEvent[] {
  const conditions = filtered(filter).and('e.id = proposed.value')
  const from = `(SELECT value FROM json_each(?)) proposed CROSS JOIN ${byEvent('NOT INDEXED')}`
  conditions.values.unshift(JSON.stringify(ids))
  return select(db, from, conditions.bind(count), LIMIT)
}
