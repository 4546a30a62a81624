import { asArray, asNumber, asObject, asString, type JsonObject, parseObject } from '@agent-sync/contract'
import { emitSummary, type Entry, notePlace, type Sink } from '@agent-sync/contract/parser'
import { readShellNotice, readTypedCommand } from './commands.ts'
import { readIdle, readMessage, readStep, readUserText } from './messages.ts'
import { readHeader } from './session.ts'
import type { State } from './state.ts'

type RecordReader = (data: JsonObject, entry: Entry<State>, record: JsonObject) => void

export const HEADERS = new Set<unknown>(['session', 'session_v2'])

/** Version 1 has only `message`. The others are the types of version 2's rows. */
const READERS = new Map<unknown, RecordReader>([
  ['message', (data, entry, { parts, isReplay }) => isReplay || readMessage(data, asArray(parts).map(asObject), entry)],
  ['user', (data, entry) => readUserText(asString(data.text) ?? '', entry)],
  ['assistant', (data, entry, { parts }) => readStep(data, asArray(parts ?? data.content).map(asObject), entry)],
  ['idle', (data, entry, { closes }) => readIdle(data, asString(closes), entry)],
  ['shell', readTypedCommand],
  ['synthetic', readShellNotice],
  ['compaction', (data, entry) => data.status === 'completed' && emitSummary(entry, asString(data.summary) ?? '')],
  ['location-switched', (_, entry) => entry.state.cwd && notePlace(entry, entry.state.cwd)],
])

const IGNORED = new Set<unknown>(['system', 'skill', 'agent-switched', 'model-switched'])

export function parse(line: Buffer, state: State, sink: Sink): void {
  const record = parseObject(line)
  if (!record) return sink.damaged()
  if (HEADERS.has(record.type)) return readHeader(record, state, sink)
  const read = READERS.get(record.type)
  if (!read && !IGNORED.has(record.type)) return sink.unknown(record.type)
  const [id, ts] = [asString(record.id), asNumber(record.time)]
  if (!id || ts === undefined) return sink.damaged()
  state.lastAt = Math.max(state.lastAt, ts)
  state.ts = Math.max(state.ts, ts)
  if (ts < (state.ownSince ?? -Infinity)) return

  const data = asObject(record.data)
  state.cwd = asString(record.cwd ?? asObject(data.path).cwd) || state.cwd
  // A message's time is its place: it stays when others are deleted, and when version 2 copies the session.
  const placed: Sink = { ...sink, emit: (draft) => sink.emit({ ...draft, offset: ts }) }
  read?.(data, { id, ts, state, sink: placed }, record)
}
