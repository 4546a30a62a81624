import { asObject, asString, asTime, type JsonObject, parseObject } from '@agent-sync/contract'
import {
  asCount,
  countTokens,
  emitTitle,
  type Entry,
  hashText,
  isObject,
  showDetail,
  type Sink,
  textOf,
} from '@agent-sync/contract/parser'
import { readCall, readResult } from './calls.ts'
import { readMessage, readResend } from './messages.ts'
import { acceptRecord, followSession, readSessionMeta, type State } from './session.ts'
import { skim } from './skim.ts'

type RecordReader = (record: JsonObject, entry: Entry<State>) => void

const READERS = new Map<unknown, RecordReader>([
  ['message', readMessage],
  ['function_call', readCall],
  ['reasoning', (record, entry) => showDetail(entry, 'reasoning', textOf(record.rawContent) || textOf(record.content))],
  ['session-meta', readSessionMeta],
  ['resend-fork-notice', readResend],
  ['ai-title', (record, entry) => emitTitle(entry, record.aiTitle, { renamed: false })],
  ['custom-title', (record, entry) => emitTitle(entry, record.customTitle, { renamed: true })],
])

const IGNORED = new Set<unknown>([
  // Written before an edit, whether or not it then succeeds.
  'file-history-snapshot',
  'acp-terminal-state',
  'checkpoint-restore',
  'credit-usage',
  'model-usage',
  'request-recovery',
  'summary',
  'topic',
  'turn-metrics',
])

export function parse(line: Buffer, state: State, sink: Sink): void {
  const record = (sink.detail ? undefined : skim(line)) ?? parseObject(line)
  if (!record) return sink.damaged()
  if (IGNORED.has(record.type)) return
  const read = READERS.get(record.type)
  const isResult = record.type === 'function_call_result'
  if (!read && !isResult) return sink.unknown(record.type)

  // A result belongs to whoever made its call, and reasoning gives no envelope, so neither settles whose file this is.
  const ts = (state.ts = asTime(record.timestamp) ?? state.ts)
  if (!read) return readResult(record, { id: '', ts, state, sink })
  if (record.type === 'reasoning') return state.copying ? undefined : read(record, { id: '', ts, state, sink })
  if (!acceptRecord(record, state)) return

  const entry = { id: asString(record.id) || idFromContent(record), ts, state, sink }
  followSession(record, entry)
  const usage = asObject(record.message).usage
  if (isObject(usage)) countTokens(entry, asCount(usage.input_tokens), asCount(usage.output_tokens))
  read(record, entry)
}

function idFromContent(record: JsonObject): string {
  return hashText(`${asTime(record.timestamp)} ${textOf(record.content)}`)
}
