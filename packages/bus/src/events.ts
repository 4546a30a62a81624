import { createMerger, type Envelope, type EnvelopeOf, inSessionOrder } from '@agent-sync/contract'
import type { Kind } from '@agent-sync/contract/internal'
import { hashText } from '@agent-sync/contract/parser'
import { type Database, LIST } from './database.ts'
import { rank } from './rank.ts'
import { EVENT_COLUMNS, type EventRow, firstIdAt, fromRow, keyOf, type StoredEvent, WRITE_HASH } from './rows.ts'
import { type NoteQuery, selectNotes } from './notes.ts'
import { IS_LANDMARK, IS_UNMARKED_ANSWER } from './schema.ts'
import type { Screen } from './screen.ts'
import { type EventQuery, search } from './search.ts'
import { byEvent, Conditions, type EventFilter, filtered, LIMIT, select, type View } from './select.ts'
import type { Session } from './sessions.ts'

export type Events = ReturnType<typeof createEvents>

/** A query's `kinds` narrow the type of what it finds. */
type OfKinds<K extends Kind> = { kinds?: readonly K[] }
type Found<K extends Kind> = StoredEvent<NoInfer<K>>[]

const PAGE_ROWS = 100

/** An automatic prompt is a machine's text. */
const IS_REQUEST = "e.body ->> 'automatic' IS NULL"

/** A command that failed may have written, and an edit only if it says so. */
const MAY_HAVE_EFFECT = `CASE e.body ->> 'status' WHEN 'denied' THEN FALSE
  WHEN 'failed' THEN e.kind = 'command' OR e.body ->> 'partial' ELSE TRUE END`

/** Every way to read events. None returns what is hidden or excluded. */
export function createEvents(database: Database, screen: Screen, showsHeld: boolean) {
  const db: View = { get: database.get.bind(database), all: database.all.bind(database), screen, showsHeld }

  function landmarks<K extends 'session' | 'prompt' | 'turn'>(
    session: number,
    kind: K,
    conditions: Conditions,
    tail: string,
  ) {
    const events = select(
      db,
      byEvent('INDEXED BY landmarks'),
      // SQLite searches by the first test of the kind, and with the list it would have to sort.
      conditions.and(`e.session = ? AND e.kind = '${kind}' AND ${IS_LANDMARK}`, session),
      tail,
    )
    return events.map((event) => event.envelope as EnvelopeOf<K>)
  }

  return {
    /** Newest first. */
    search: <K extends Kind = Kind>(query: EventQuery & OfKinds<K>) => search(db, query) as Found<K>,

    /** Best first, for a question as typed. */
    rank: (query: EventQuery) => rank(db, query),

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
        db,
        byEvent('INDEXED BY events_by_seq'),
        conditions.bind(range.limit),
        `ORDER BY e.seq DESC ${LIMIT}`,
      ).reverse()
    },

    /** Events that began since `sinceTs` and carry one of the marks, or a mark that starts with one of `prefixes`. */
    marked<K extends Kind = Kind>(
      { marks, prefixes = [] }: { marks: readonly string[]; prefixes?: readonly string[] },
      filter: EventFilter & OfKinds<K> & { sinceTs: number },
    ): Found<K> {
      const firstId = firstIdAt(filter.sinceTs)
      const conditions = filtered(filter).and(
        `e.id IN (SELECT event FROM json_each(?) CROSS JOIN marks ON mark = value AND event >= ?
          UNION ALL SELECT event FROM json_each(?) CROSS JOIN marks ON mark >= value AND mark < value || char(0x10ffff) AND event >= ?)`,
        JSON.stringify(marks),
        firstId,
        JSON.stringify(prefixes),
        firstId,
      )
      return select(db, byEvent('NOT INDEXED'), conditions, 'ORDER BY e.id') as Found<K>
    },

    /** For each mark, the newest `count` events since `sinceTs` that carry it and may have had an effect. */
    lastMarked(marks: readonly string[], filter: EventFilter & { sinceTs: number }, count: number): StoredEvent[] {
      const range = [filter.sinceTs, filter.beforeTs ?? Infinity].map(firstIdAt)
      const { sql, values } = filtered(filter).and('mark = wanted.value AND event >= ? AND event < ?', ...range)
      const newest = `SELECT event FROM marks CROSS JOIN ${byEvent('NOT INDEXED')} WHERE e.id = event AND ${sql} AND ${MAY_HAVE_EFFECT} ORDER BY event DESC ${LIMIT}`
      const isNewest = `e.id IN (SELECT one.id FROM json_each(?) wanted CROSS JOIN events one ON one.id IN (${newest}))`
      const conditions = new Conditions().and(isNewest, JSON.stringify(marks), ...values, count)
      return marks.length > 0 ? select(db, byEvent('NOT INDEXED'), conditions, 'ORDER BY e.id') : []
    },

    /** The distinct marks of the sessions' latest `count` events. */
    marksOf: (sessions: readonly number[], count: number) =>
      db
        .all<{ mark: string }>(
          `SELECT DISTINCT mark FROM marks WHERE event IN (SELECT id FROM events WHERE session IN ${LIST} ORDER BY id DESC ${LIMIT})`,
          JSON.stringify(sessions),
          count,
        )
        .map(({ mark }) => mark),

    /** When one of the sessions last had one of the marks. */
    lastMarkedAt: (sessions: readonly number[], marks: readonly string[]) =>
      db.get<{ ts: number | null }>(
        `SELECT max((SELECT ts FROM marks CROSS JOIN events e ON e.id = event WHERE mark = wanted.value AND e.session IN ${LIST}
          ORDER BY event DESC LIMIT 1)) ts FROM json_each(?) wanted`,
        JSON.stringify(sessions),
        JSON.stringify(marks),
      )!.ts ?? undefined,

    /** When one of the sessions last had this mark in mode `read`. */
    privatelyReadAt: (sessions: readonly number[], mark: string) =>
      db.get<{ ts: number | null }>(
        `SELECT max(ts) ts FROM read_hashes WHERE session IN ${LIST} AND hash = ?`,
        JSON.stringify(sessions),
        hashText(mark),
      )!.ts ?? undefined,

    /** When each mark, given by its hash, was last that of a write which is not stored. */
    privateWrites: (sinceTs: number): Record<string, number> =>
      Object.fromEntries(
        db
          .all<{ hash: string; ts: number }>(
            `SELECT hash, max(ts) ts FROM read_hashes WHERE hash GLOB '${WRITE_HASH}*' AND ts >= ? GROUP BY hash`,
            sinceTs,
          )
          .map(({ hash, ts }) => [hash.slice(WRITE_HASH.length), ts]),
      ),

    /** Oldest first, however old. */
    notes: (query: NoteQuery) => selectNotes(db, query),

    byIds: (ids: readonly number[]) =>
      select(db, byEvent(), new Conditions().and(`e.id IN ${LIST}`, JSON.stringify(ids))),

    /** The event with this envelope's id, even if it is hidden. */
    find(envelope: Pick<Envelope, 'id' | 'participant' | 'sessionId'>): StoredEvent | undefined {
      const sql = `SELECT ${EVENT_COLUMNS} FROM sessions s JOIN events e ON e.session = s.id
        WHERE sessionId = ? AND participant = ? AND key = ?`
      const row = db.get<EventRow>(sql, envelope.sessionId, envelope.participant, keyOf(envelope))
      return row && fromRow(row)
    },

    /** The session's next event of one of these kinds. */
    nextAfter: ({ session, id }: StoredEvent, kinds: readonly Kind[]) =>
      select(
        db,
        byEvent('INDEXED BY events_by_session'),
        filtered({ kinds }).and('e.session = ? AND e.id > ?', session, id),
        'ORDER BY e.id LIMIT 1',
      ).at(0),

    /** The answers since then that are marked as neither a conclusion nor a remark. */
    unmarkedAnswers: (sinceTs: number) =>
      select(
        db,
        byEvent('INDEXED BY unmarked_answers'),
        new Conditions().and(`${IS_UNMARKED_ANSWER} AND e.id >= ?`, firstIdAt(sinceTs)),
      ),

    /** A stretch of one session, in its order: up to `before` events ahead of that row, and `after` from it on. */
    around(session: Session, id: number, count: { before: number; after: number }, filter: EventFilter): StoredEvent[] {
      const side = (test: string, order: string, limit: number) => {
        const conditions = filtered(filter).and(`e.session = ? AND e.id ${test} ?`, session.id, id)
        conditions.and('e.id >= ?', firstIdAt(filter.sinceTs ?? 0)).bind(limit)
        return select(db, byEvent('INDEXED BY events_by_session'), conditions, `ORDER BY e.id ${order} ${LIMIT}`)
      }
      const events = [...side('<', 'DESC', count.before).reverse(), ...side('>=', 'ASC', count.after)]
      const byEnvelope = new Map(events.map((event) => [event.envelope, event]))
      return inSessionOrder([...byEnvelope.keys()]).map((envelope) => byEnvelope.get(envelope)!)
    },

    /** All of one session, in its order. It is read in pages, so a `merger` that keeps less needs less memory. */
    ofSession(session: Session, filter: EventFilter = {}, merger = createMerger()): Envelope[] {
      for (let afterId: number | undefined = -1; afterId !== undefined;) {
        const conditions = filtered(filter).and('e.session = ? AND e.id > ?', session.id, afterId)
        const page = select(db, byEvent('INDEXED BY events_by_session'), conditions, `ORDER BY e.id LIMIT ${PAGE_ROWS}`)
        merger.add(page.map((event) => event.envelope))
        afterId = page[PAGE_ROWS - 1]?.id
      }
      return inSessionOrder(merger.take())
    },

    /** The title that the person chose, else the program's latest, else the first request. */
    titleOf(session: Session): string | undefined {
      const titled = landmarks(session.id, 'session', new Conditions(), 'ORDER BY e.id').filter(
        (envelope) => envelope.title,
      )
      const title = (titled.findLast((envelope) => envelope.renamed) ?? titled.at(-1))?.title
      return (
        title ?? landmarks(session.id, 'prompt', new Conditions().and(IS_REQUEST), 'ORDER BY e.id LIMIT 1')[0]?.text
      )
    },

    /** The request that a session was working on at that time. While that is held, an earlier one is not given for it. */
    requestAt(session: number, ts: number, { orAutomatic = false } = {}) {
      const before = new Conditions().and('e.id < ?', firstIdAt(ts + 1))
      if (!orAutomatic) before.and(IS_REQUEST)
      const [request] = landmarks(session, 'prompt', before, 'ORDER BY e.id DESC LIMIT 1')
      const held =
        "SELECT 1 FROM events INDEXED BY held_events WHERE held AND session = ? AND kind = 'prompt' AND ts BETWEEN ? AND ?"
      return request && (showsHeld || !db.get(held, session, request.ts, ts)) ? request : undefined
    },

    /** The first prompt after that time. */
    promptAfter: (session: number, ts: number) =>
      landmarks(session, 'prompt', new Conditions().and('e.id >= ?', firstIdAt(ts + 1)), 'ORDER BY e.id LIMIT 1').at(0),

    /** The first turn markers and prompts from that time on, which tell how the turn then under way ended. */
    turnsAfter: (session: number, ts: number): Envelope[] =>
      (['turn', 'prompt'] as const).flatMap((kind) =>
        landmarks(session, kind, new Conditions().and('e.id >= ?', firstIdAt(ts)), 'ORDER BY e.id LIMIT 4'),
      ),
  }
}
