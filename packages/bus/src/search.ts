// FTS5 lists every row of a prefix before it gives the first, which for a common word takes longer than looking
// through the newest events. So a query's rare words go to the index, and its common ones are looked for in the text.
import type { Envelope } from '@agent-sync/contract'
import { LIST } from './database.ts'
import { countsAs } from './kinds.ts'
import { EVENT_JOINS, firstIdAt, IDS_PER_MS, type StoredEvent } from './rows.ts'
import { PASSES_SCREEN } from './screen.ts'
import { byEvent, type Conditions, type EventFilter, filtered, LIMIT, select, type View } from './select.ts'
import { hasTerms, matchExpression, startsWords, termsOf, textToIndex, type Token, tokensOf } from './words.ts'

export interface EventQuery extends EventFilter {
  /** Words that must all appear. */
  text?: string
  /** No word of `text` stands for a longer one, which is quick however common they are. */
  wholeWords?: boolean
  accept?(envelope: Envelope): boolean
  limit: number
}

interface Page {
  filter: EventFilter
  terms: string[]
  tokens: Token[]
  common: Token[]
  beforeId: number
  size: number
}

const MAX_PAGE = 2000
const MAX_GROWTH = 4
/** A few rows more cost less than another page. */
const SPARE_ROWS = 1.25
/** About as many rows as can be read in a few milliseconds. */
const MANY_ROWS = 4000
const LATEST_SESSIONS = 16
const MAX_LATEST_SESSIONS = 64

export const BY_WORDS = `words CROSS JOIN events e ON e.id = words.rowid ${EVENT_JOINS}`
/** Only with `events` innermost does SQLite leave a session once its newest events are too old for the page. */
const BY_SESSION = 'sessions s CROSS JOIN events e INDEXED BY events_by_session ON e.session = s.id'
const VISITORS = `SELECT session FROM visits WHERE project IN ${LIST} AND lastTs >= ?`

/** Newest first. */
export function search(db: View, query: EventQuery): StoredEvent[] {
  const { limit, beforeTs } = query
  const terms = termsOf(query.text ?? '')
  const tokens = tokensOf(terms).map((token) => (query.wholeWords ? { ...token, isPrefix: false } : token))
  const common = tokens.filter((token) => token.isPrefix && isCommon(db, token))
  const isHit = ({ envelope }: StoredEvent) => {
    const text = terms.length > 0 ? textToIndex(envelope) : ''
    return hasTerms(text, terms) && startsWords(text, common) && (query.accept?.(envelope) ?? true)
  }

  const hits: StoredEvent[] = []
  let beforeId = beforeTs === undefined ? Number.MAX_SAFE_INTEGER : firstIdAt(beforeTs)
  let wanted = query.accept ? SPARE_ROWS * limit : limit
  while (hits.length < limit) {
    const [size, earlier] = [Math.min(Math.ceil(wanted), MAX_PAGE), hits.length]
    const events = candidates(db, { filter: query, terms, tokens, common, beforeId, size })
    for (const event of events) if (hits.length < limit && isHit(event)) hits.push(event)
    if (events.length < size) break
    beforeId = events.at(-1)!.id
    // Hits are taken to go on as densely as in this page.
    wanted = size * Math.min(MAX_GROWTH, (SPARE_ROWS * (limit - hits.length)) / (hits.length - earlier))
  }
  return hits.sort((a, b) => b.envelope.ts - a.envelope.ts)
}

function candidates(db: View, page: Page): StoredEvent[] {
  const { filter, tokens, common } = page
  const rare = tokens.filter((token) => !common.includes(token))
  if (rare.length > 0) return fromIndex(db, page, rare)
  if (page.terms.length === 0) return fromText(db, page, reachOfLatestSessions(db, page))
  if (common.length === 0 || hasFewEvents(db, filter)) return fromText(db, page)
  const sinceId = reachOfWholeWords(db, page)
  return sinceId === undefined ? fromIndex(db, page, common) : fromText(db, page, sinceId)
}

function fromIndex(db: View, page: Page, tokens: Token[]): StoredEvent[] {
  const conditions = conditionsOf(page, 'words.rowid').and('words MATCH ?', matchExpression(tokens))
  return select(db, BY_WORDS, conditions.bind(page.size), `ORDER BY words.rowid DESC ${LIMIT}`)
}

function fromText(db: View, page: Page, sinceId?: number): StoredEvent[] {
  const { filter, terms, tokens, size } = page
  const { projects, sessions, sinceTs = -Infinity } = filter
  const conditions = conditionsOf(page, 'e.id', sinceId)
  if (terms[0] && tokens.length === 0) conditions.and('instr(e.body, ?)', JSON.stringify(terms[0]).slice(1, -1))
  if (projects && !sessions) {
    // A crowded millisecond can push a row's number a little past its time.
    const reachTs = sinceId === undefined ? -Infinity : sinceId / IDS_PER_MS - 60_000
    conditions.and(`s.id IN (${VISITORS})`, JSON.stringify(projects), Math.max(sinceTs, reachTs))
  }
  return select(db, projects || sessions ? BY_SESSION : byEvent(), conditions.bind(size), `ORDER BY e.id DESC ${LIMIT}`)
}

function conditionsOf({ filter, common, beforeId }: Page, id: string, sinceId?: number): Conditions {
  const { sinceTs } = filter
  const conditions = filtered(filter).and(`${id} < CAST(? AS INTEGER)`, beforeId)
  conditions.and(`${id} >= CAST(? AS INTEGER)`, sinceId ?? firstIdAt(sinceTs ?? 0))
  // An event keeps its row when a later record says that it began earlier.
  if (sinceTs !== undefined) conditions.and('e.ts >= ?', sinceTs)
  // `LIKE` knows no letter case outside ASCII. Without the `||`, SQLite prepares the statement anew for each value.
  for (const { text } of common) if (text < '\x80') conditions.and("e.body LIKE '%' || ? || '%'", text)
  return conditions
}

/** Whole words are listed lazily. If they alone fill the page, no hit of that page is older than their last. */
function reachOfWholeWords(db: View, page: Page): number | undefined {
  const wholeWords = matchExpression(page.common.map(({ text }) => ({ text, isPrefix: false })))
  const conditions = conditionsOf(page, 'words.rowid').and('words MATCH ?', wholeWords)
  return lastOfPage(db, BY_WORDS, conditions, 'words.rowid', page.size)
}

/** The same for a project's latest sessions. A visit's time is that of its last work, so it tells of no other kind. */
function reachOfLatestSessions(db: View, page: Page): number | undefined {
  const { projects, sessions, kinds, sinceTs = -Infinity } = page.filter
  if (!projects || sessions || !kinds?.every((kind) => countsAs('work', kind))) return undefined
  for (let count = LATEST_SESSIONS + Math.floor(page.size / 16); ; count *= 4) {
    const visitors = db.all<{ session: number }>(
      `${VISITORS} ORDER BY lastTs DESC ${LIMIT}`,
      JSON.stringify(projects),
      sinceTs,
      count,
    )
    if (visitors.length < count) return undefined
    const latest = { ...page, filter: { ...page.filter, sessions: visitors.map(({ session }) => session) } }
    const reach = lastOfPage(db, BY_SESSION, conditionsOf(latest, 'e.id'), 'e.id', page.size)
    if (reach !== undefined || count >= MAX_LATEST_SESSIONS) return reach
  }
}

function lastOfPage(db: View, from: string, { sql, values }: Conditions, id: string, size: number): number | undefined {
  const shown = `${sql} AND NOT e.held${db.screen.catches ? ` AND ${PASSES_SCREEN}` : ''}`
  const nth = `SELECT e.id FROM ${from} WHERE ${shown} ORDER BY ${id} DESC LIMIT 1 OFFSET +?`
  return db.get<{ id: number }>(nth, ...values, size - 1)?.id
}

function isCommon(db: View, { text }: Token): boolean {
  const wholeWord = matchExpression([{ text, isPrefix: false }])
  return db.get(`SELECT 1 FROM words WHERE words MATCH ? LIMIT 1 OFFSET ${MANY_ROWS}`, wholeWord) !== undefined
}

export function hasFewEvents(db: View, filter: EventFilter): boolean {
  const scope = eventsInScope(filter)
  return scope !== undefined && !db.get(`${scope.sql} LIMIT 1 OFFSET ${MANY_ROWS}`, ...scope.values)
}

/** A query for the events of the sessions that the filter can match. Undefined if it can match any. */
export function eventsInScope({ projects, sessions, sinceTs = -Infinity }: EventFilter) {
  const sql = (scope: string) => `SELECT id FROM events WHERE session IN ${scope}`
  if (sessions) return { sql: sql(LIST), values: [JSON.stringify(sessions)] }
  return projects && { sql: sql(`(${VISITORS})`), values: [JSON.stringify(projects), sinceTs] }
}
