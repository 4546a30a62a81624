// How an envelope lies in the `events` table.
import { type Envelope, envelopeId, lastTime } from '@agent-sync/contract'
import type { Kind } from '@agent-sync/contract/internal'
import { damagedError } from './faults.ts'

export interface StoredEvent<K extends Kind = Kind> {
  /** The row's number. It rises with record time. */
  id: number
  /** Rises when the event is new, or has ended. */
  seq: number
  session: number
  /** The project it happened in, when that is not its session's. */
  elsewhere: number | null
  envelope: Envelope & { kind: K }
}

export interface EventRow extends Omit<StoredEvent, 'envelope'> {
  participant: string
  sessionId: string
  sourceId: string
  key: string
  kind: string
  ts: number
  body: string
}

export const EVENT_COLUMNS = `e.id, e.seq, e.session, e.elsewhere, s.participant, s.sessionId, e.key, e.kind, e.ts, e.body,
  (SELECT name FROM sources WHERE id = e.source) sourceId`
export const EVENT_JOINS = 'CROSS JOIN sessions s ON s.id = e.session'

/** Opens the hash of a private write, among those of private reads. */
export const WRITE_HASH = 'w:'

export const IDS_PER_MS = 1024
const MAX_TS = 4e12

/** A record can hold any number, and Node throws on reading an integer that it cannot represent. */
export function storableTime(ts: number): number {
  return Math.min(Math.max(ts, -MAX_TS), MAX_TS)
}

export function endOf(envelope: Envelope): number {
  return storableTime(lastTime(envelope))
}

export function parseStored<Value>(json: string): Value {
  try {
    return JSON.parse(json) as Value
  } catch {
    // The parser's own message would quote the text.
    throw damagedError('The store', 'a row is garbled')
  }
}

/** The lowest row number of an event at this time. */
export function firstIdAt(ts: number): number {
  return Math.floor(Math.max(storableTime(ts), 0)) * IDS_PER_MS
}

/** The id without the prefix that the row's session already gives. An id of another form is kept whole. */
export function keyOf(envelope: Pick<Envelope, 'id' | 'participant' | 'sessionId'>): string {
  const prefix = envelopeId(envelope, '')
  return envelope.id.startsWith(prefix) ? envelope.id.slice(prefix.length) : `\n${envelope.id}`
}

const IN_COLUMNS = new Set(['id', 'participant', 'sessionId', 'sourceId', 'ts', 'kind'])

export function bodyOf(envelope: Envelope): string {
  const body: Record<string, unknown> = {}
  for (const name in envelope) if (!IN_COLUMNS.has(name)) body[name] = envelope[name as keyof Envelope]
  return JSON.stringify(body)
}

export function fromRow(row: EventRow): StoredEvent {
  const { id, seq, session, elsewhere, participant, sessionId, sourceId, key, kind, ts } = row
  const head = {
    id: key.startsWith('\n') ? key.slice(1) : envelopeId(row, key),
    participant,
    sessionId,
    sourceId,
    ts,
    kind,
  }
  return { id, seq, session, elsewhere, envelope: Object.assign(head, parseStored(row.body)) as Envelope }
}
