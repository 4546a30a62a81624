import { isDeepStrictEqual } from 'node:util'
import { type Envelope, mergeEnvelopes } from '@agent-sync/contract'
import type { Database } from './database.ts'
import {
  bodyOf,
  endOf,
  EVENT_COLUMNS,
  EVENT_JOINS,
  type EventRow,
  firstIdAt,
  fromRow,
  IDS_PER_MS,
  keyOf,
  storableTime,
  type StoredEvent,
} from './rows.ts'
import { indexedText, textToIndex } from './words.ts'

const FIND = `SELECT ${EVENT_COLUMNS}, e.parserVersion FROM events e ${EVENT_JOINS} WHERE e.session = ? AND e.key = ?`
const CONTENT = 'seq, elsewhere, parserVersion, kind, ts, lastTs, source, body'
const INSERT = `INSERT INTO events (id, session, key, ${CONTENT}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
  ON CONFLICT DO NOTHING`
const UPDATE = `UPDATE events SET (${CONTENT}) = (?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?`

type KnownRow = EventRow & { parserVersion: number }

export type EventWriter = ReturnType<typeof createEventWriter>

/** Writes the events of one transaction. `parserVersion` is 0 for those that come from no file. */
export function createEventWriter(db: Database, head: number, parserVersion: number) {
  const sources = new Map<string, number>()
  const unindexed = new Map<number, string>()
  let seq = head

  function sourceRow(name: string): number {
    if (!sources.has(name)) {
      db.run('INSERT OR IGNORE INTO sources (name) VALUES (?)', name)
      sources.set(name, db.get<{ id: number }>('SELECT id FROM sources WHERE name = ?', name)!.id)
    }
    return sources.get(name)!
  }

  function columnsOf(envelope: Envelope) {
    return [envelope.kind, storableTime(envelope.ts), endOf(envelope), sourceRow(envelope.sourceId), bodyOf(envelope)]
  }

  /** Gives the new row's number, or the row that has this key. Most events are new, so this writes before it looks. */
  function insert(session: number, key: string, envelope: Envelope, elsewhere: number | null): number | KnownRow {
    const nextSeq = seq + 1
    const values = [session, key, nextSeq, elsewhere, parserVersion, ...columnsOf(envelope)]
    let id = firstIdAt(envelope.ts) + (nextSeq % IDS_PER_MS)
    for (let step = 1; db.run(INSERT, id, ...values) === 0; step *= 2) {
      const known = db.get<KnownRow>(FIND, session, key)
      if (known) return known
      // Steps grow, so that even a file with one time on every record soon finds a free row.
      id += step + (nextSeq % step)
    }
    seq = nextSeq
    const text = textToIndex(envelope)
    if (text) unindexed.set(id, text)
    return id
  }

  function update(row: KnownRow, incoming: Envelope, elsewhere: number | null): void {
    const known = fromRow(row).envelope
    const age = row.parserVersion > 0 && parserVersion > 0 ? parserVersion - row.parserVersion : 0
    const envelope = age > 0 ? incoming : mergeEnvelopes(known, incoming)
    const isNews = stageOf(envelope) !== stageOf(known)
    // An older build may tell that a call has ended, but may not bring back what a newer parser has corrected.
    if (age < 0 && !isNews) return
    if (age <= 0 && elsewhere === row.elsewhere && isDeepStrictEqual(envelope, known)) return

    const version = Math.max(parserVersion, row.parserVersion)
    db.run(UPDATE, isNews ? ++seq : row.seq, elsewhere, version, ...columnsOf(envelope), row.id)
    const text = textToIndex(envelope)
    if (text !== textToIndex(known)) unindexed.set(row.id, text)
  }

  return {
    get seq() {
      return seq
    },

    /** Adds the event, or merges it with the one that has its id. A newer parser's replaces an older one's. */
    put(
      session: number,
      envelope: Envelope,
      place: number | null,
    ): { id: number; elsewhere: number | null; isNew: boolean } {
      const row = insert(session, keyOf(envelope), envelope, place)
      if (typeof row === 'number') return { id: row, elsewhere: place, isNew: true }
      const elsewhere = row.elsewhere ?? place
      update(row, envelope, elsewhere)
      return { id: row.id, elsewhere, isNew: false }
    },

    /** A held event becomes news. */
    release(id: number): void {
      db.run('UPDATE events SET held = 0, seq = ? WHERE id = ?', ++seq, id)
    },

    /** Its text stays the same. */
    replace({ id, seq: lastSeq, envelope: known }: StoredEvent, envelope: Envelope): void {
      const values = [stageOf(envelope) === stageOf(known) ? lastSeq : ++seq, ...columnsOf(envelope)]
      db.run('UPDATE events SET (seq, kind, ts, lastTs, source, body) = (?, ?, ?, ?, ?, ?) WHERE id = ?', ...values, id)
    },

    /** In the order of their rows: FTS5 starts a new segment whenever a row number falls. */
    indexWords(): void {
      for (const [id, text] of [...unindexed].sort(([a], [b]) => a - b)) indexEvent(db, id, text)
      unindexed.clear()
    },
  }
}

export function indexEvent(db: Database, id: number, text: string): void {
  db.run('INSERT OR REPLACE INTO words (rowid, text) VALUES (CAST(? AS INTEGER), ?)', id, indexedText(text))
}

/** An event is news again only when this changes, not when a second record of it adds a detail. */
function stageOf(envelope: Envelope): unknown {
  if (envelope.kind === 'claim') return envelope.endedAt
  if (envelope.kind === 'note') return envelope.resolvedAt
  if (envelope.kind === 'answer') return envelope.final === true
  return 'status' in envelope ? envelope.status : undefined
}
