import { asObject, asString, asTime, type JsonObject, parseObject } from '@agent-sync/contract'
import { emitTitle, type Entry, type Sink } from '@agent-sync/contract/parser'
import { readResults } from './calls.ts'
import { readAssistant, readCompression, readSlashInvocation, readUser } from './messages.ts'
import { acceptRecord, readRewind, type State } from './session.ts'
import { skim } from './skim.ts'

type Reader = (record: JsonObject, entry: Entry<State>) => void

const READERS = new Map<unknown, Reader>([
  ['user', readUser],
  ['assistant', readAssistant],
  ['tool_result', readResults],
  ['system', (record, entry) => SYSTEM_READERS.get(record.subtype)?.(record, entry)],
])

/** The other subtypes, some forty, are the program's bookkeeping. */
const SYSTEM_READERS = new Map<unknown, Reader>([
  ['chat_compression', readCompression],
  ['custom_title', readTitle],
  ['rewind', readRewind],
  ['slash_command', readSlashInvocation],
])

export function parse(line: Buffer, state: State, sink: Sink): void {
  const record = (sink.detail ? undefined : skim(line, state, SYSTEM_READERS)) ?? parseObject(line)
  if (!record) return sink.damaged()
  const read = READERS.get(record.type)
  if (!read) return sink.unknown(record.type)

  const ts = asTime(record.timestamp) ?? state.ts
  const entry = { id: asString(record.uuid) ?? String(ts), ts, state, sink }
  const isBookkeeping = record.type === 'system' && !SYSTEM_READERS.has(record.subtype)
  if ((isBookkeeping && state.sessionId) || !acceptRecord(record, entry)) return
  read(record, entry)
  state.ts = Math.max(state.ts, ts)
}

/** A title is written again and again, so that it stays near the file's end. */
function readTitle({ systemPayload }: JsonObject, entry: Entry<State>): void {
  const { customTitle, titleSource } = asObject(systemPayload)
  emitTitle(entry, customTitle, { renamed: titleSource !== 'auto' })
}
