import type { SQLInputValue } from 'node:sqlite'
import { type Envelope, type EnvelopeOf, hashText, inSessionOrder, type Kind } from '@agent-sync/contract'
import type { Database } from './database.ts'
import { EVENT_COLUMNS, EVENT_JOINS, type EventRow, firstIdAt, fromRow, keyOf, type StoredEvent } from './rows.ts'
import type { Session } from './sessions.ts'
import { hasTerms, matchExpression, searchableText, termsOf } from './words.ts'

export interface EventFilter {
  /** All events of these projects' sessions, and what other sessions did there. */
  projects?: readonly number[]
  sessions?: readonly number[]
  exceptSessions?: readonly number[]
  participants?: readonly string[]
  kinds?: readonly Kind[]
  /** By the time at which the event began. */
  sinceTs?: number
  beforeTs?: number
}

export interface EventQuery extends EventFilter {
  /** Words that must all appear. */
  text?: string
  accept?(envelope: Envelope): boolean
  limit: number
}

const VISIBLE = 'NOT s.hidden AND NOT e.excluded'
const LIST = '(SELECT value FROM json_each(?))'
const MAX_PAGE = 2000

const byEvent = (hint = '') => `events e ${hint} ${EVENT_JOINS}`
const BY_WORDS = `words CROSS JOIN events e ON e.id = words.rowid ${EVENT_JOINS}`
/** Only with `events` innermost does SQLite leave a session once its newest events are too old for the page. */
const BY_SESSION = 'sessions s CROSS JOIN events e INDEXED BY events_by_session ON e.session = s.id'

export type Events = ReturnType<typeof createEvents>

/** Every way to read events. None returns what is hidden or excluded. */
export function createEvents(db: Database) {
  function select(from: string, conditions: Conditions, tail = ''): StoredEvent[] {
    const sql = `SELECT ${EVENT_COLUMNS} FROM ${from} WHERE ${[VISIBLE, ...conditions.sql].join(' AND ')} ${tail}`
    return db.all<EventRow>(sql, ...conditions.values).map(fromRow)
  }

  function page(query: EventQuery, terms: string[], beforeId: number, size: number): StoredEvent[] {
    const match = matchExpression(terms)
    const id = match ? 'words.rowid' : 'e.id'
    const conditions = filtered(query).and(`${id} < CAST(? AS INTEGER)`, beforeId)
    const { sinceTs } = query
    // An event keeps its row when a later record says that it began earlier.
    if (sinceTs !== undefined) conditions.and(`${id} >= CAST(? AS INTEGER) AND e.ts >= ?`, firstIdAt(sinceTs), sinceTs)
    if (match) conditions.and('words MATCH ?', match)
    else if (terms[0]) conditions.and('instr(e.body, ?)', JSON.stringify(terms[0]).slice(1, -1))
    if (!match && query.projects && !query.sessions) {
      conditions.and(
        `s.id IN (SELECT session FROM visits WHERE project IN ${LIST} AND lastTs >= ?)`,
        JSON.stringify(query.projects),
        sinceTs ?? -Infinity,
      )
    }
    const unmatched = query.projects || query.sessions ? BY_SESSION : byEvent()
    return select(match ? BY_WORDS : unmatched, conditions.bind(size), `ORDER BY ${id} DESC LIMIT ?`)
  }

  function landmarks<K extends 'session' | 'prompt' | 'turn'>(
    session: number,
    kind: K,
    conditions: Conditions,
    tail: string,
  ) {
    const events = select(
      byEvent('INDEXED BY landmarks'),
      conditions.and(`e.session = ? AND e.kind = '${kind}'`, session),
      tail,
    )
    return events.map((event) => event.envelope as EnvelopeOf<K>)
  }

  return {
    /** Newest first. */
    search(query: EventQuery): StoredEvent[] {
      const terms = termsOf(query.text ?? '')
      const hits: StoredEvent[] = []
      let beforeId = query.beforeTs === undefined ? Number.MAX_SAFE_INTEGER : firstIdAt(query.beforeTs)
      for (let size = Math.min(query.limit, MAX_PAGE); hits.length < query.limit; size = Math.min(size * 4, MAX_PAGE)) {
        const events = page(query, terms, beforeId, size)
        for (const event of events) {
          if (terms.length > 0 && !hasTerms(searchableText(event.envelope), terms)) continue
          if (hits.length < query.limit && (query.accept?.(event.envelope) ?? true)) hits.push(event)
        }
        if (events.length < size) break
        beforeId = events.at(-1)!.id
      }
      return hits.sort((a, b) => b.envelope.ts - a.envelope.ts)
    },

    /** The newest `limit` changes in a stretch of the sequence that happened or ended since `sinceTs`, oldest first. */
    changes(
      range: { afterSeq: number; throughSeq: number; sinceTs: number; limit: number },
      filter: EventFilter,
    ): StoredEvent[] {
      const conditions = filtered(filter).and(
        'e.seq > ? AND e.seq <= ? AND e.lastTs >= ?',
        range.afterSeq,
        range.throughSeq,
        range.sinceTs,
      )
      return select(
        byEvent('INDEXED BY events_by_seq'),
        conditions.bind(range.limit),
        'ORDER BY e.seq DESC LIMIT ?',
      ).reverse()
    },

    /** Events that began since `sinceTs` and carry one of the marks, or a mark that starts with one of `prefixes`. */
    marked(
      { marks, prefixes = [] }: { marks: readonly string[]; prefixes?: readonly string[] },
      filter: EventFilter & { sinceTs: number },
    ): StoredEvent[] {
      const firstId = firstIdAt(filter.sinceTs)
      const conditions = filtered(filter).and(
        `e.id IN (SELECT event FROM json_each(?) CROSS JOIN marks ON mark = value AND event >= ?
          UNION ALL SELECT event FROM json_each(?) CROSS JOIN marks ON mark >= value AND mark < value || char(0x10ffff) AND event >= ?)`,
        JSON.stringify(marks),
        firstId,
        JSON.stringify(prefixes),
        firstId,
      )
      return select(byEvent('NOT INDEXED'), conditions, 'ORDER BY e.id')
    },

    /** When one of the sessions last had one of the marks. */
    lastMarkedAt: (sessions: readonly number[], marks: readonly string[]) =>
      db.get<{ ts: number | null }>(
        `SELECT max((SELECT ts FROM marks CROSS JOIN events e ON e.id = event WHERE mark = wanted.value AND e.session IN ${LIST}
          ORDER BY event DESC LIMIT 1)) ts FROM json_each(?) wanted`,
        JSON.stringify(sessions),
        JSON.stringify(marks),
      )!.ts ?? undefined,

    /** When one of the sessions last had this mark in mode `read`. */
    glancedAt: (sessions: readonly number[], mark: string) =>
      db.get<{ ts: number | null }>(
        `SELECT max(ts) ts FROM glances WHERE session IN ${LIST} AND hash = ?`,
        JSON.stringify(sessions),
        hashText(mark),
      )!.ts ?? undefined,

    byIds: (ids: readonly number[]) => select(byEvent(), new Conditions().and(`e.id IN ${LIST}`, JSON.stringify(ids))),

    has: (envelope: Envelope) =>
      db.get(
        'SELECT 1 FROM sessions s JOIN events e ON e.session = s.id WHERE sessionId = ? AND participant = ? AND key = ?',
        envelope.sessionId,
        envelope.participant,
        keyOf(envelope),
      ) !== undefined,

    /** All of one session, in its order. */
    ofSession: (session: Session, filter: EventFilter = {}) =>
      inSessionOrder(
        select(byEvent(), filtered(filter).and('e.session = ?', session.id)).map((event) => event.envelope),
      ),

    /** The title that the person chose, else the program's latest, else the first request. */
    titleOf(session: Session): string | undefined {
      const titled = landmarks(session.id, 'session', new Conditions(), 'ORDER BY e.id').filter(
        (envelope) => envelope.title,
      )
      const title = (titled.findLast((envelope) => envelope.renamed) ?? titled.at(-1))?.title
      return title ?? landmarks(session.id, 'prompt', new Conditions(), 'ORDER BY e.id LIMIT 1')[0]?.text
    },

    /** The request that a session was working on at that time. */
    requestAt: (session: number, ts: number) =>
      landmarks(
        session,
        'prompt',
        new Conditions().and('e.id < ?', firstIdAt(ts + 1)),
        'ORDER BY e.id DESC LIMIT 1',
      ).at(0),

    /** The first turn markers and prompts from that time on, which tell how the turn then under way ended. */
    turnsAfter: (session: number, ts: number): Envelope[] =>
      (['turn', 'prompt'] as const).flatMap((kind) =>
        landmarks(session, kind, new Conditions().and('e.id >= ?', firstIdAt(ts)), 'ORDER BY e.id LIMIT 4'),
      ),
  }
}

/** A WHERE clause in the making. Values are only ever bound. */
class Conditions {
  readonly sql: string[] = []
  readonly values: SQLInputValue[] = []

  and(sql: string, ...values: SQLInputValue[]): this {
    this.sql.push(sql)
    return this.bind(...values)
  }

  bind(...values: SQLInputValue[]): this {
    this.values.push(...values)
    return this
  }
}

function filtered({ projects, sessions, exceptSessions, participants, kinds }: EventFilter): Conditions {
  const conditions = new Conditions()
  if (projects)
    conditions.and(
      `(s.project IN ${LIST} OR e.elsewhere IN ${LIST})`,
      JSON.stringify(projects),
      JSON.stringify(projects),
    )
  if (sessions) conditions.and(`s.id IN ${LIST}`, JSON.stringify(sessions))
  if (exceptSessions?.length) conditions.and(`s.id NOT IN ${LIST}`, JSON.stringify(exceptSessions))
  if (participants) conditions.and(`s.participant IN ${LIST}`, JSON.stringify(participants))
  if (kinds) conditions.and(`+e.kind IN ${LIST}`, JSON.stringify(kinds))
  return conditions
}
