import { asObject, asString, asTime, type JsonObject, parseObject } from '@agent-sync/contract'
import { emitTitle, endTurn, type Entry, type Sink } from '@agent-sync/contract/parser'
import { readAssistant } from './assistant.ts'
import { isAfterCopy, type State } from './session.ts'
import { skim } from './skim.ts'
import { readQueuedCommand, readQueueOperation, readUser } from './user.ts'

type RecordReader = (record: JsonObject, entry: Entry<State>) => void

const READERS = new Map<unknown, RecordReader>([
  ['user', readUser],
  ['assistant', readAssistant],
  ['attachment', readQueuedCommand],
  ['system', readSystem],
  ['queue-operation', readQueueOperation],
  ['ai-title', readTitle],
  ['custom-title', readTitle],
])

/** Several of these repeat prompts, tool output or what hooks said, and some hold the system prompt. */
const IGNORED = new Set<unknown>([
  'agent-color',
  'agent-name',
  'agent-setting',
  'api-request',
  'api-request-blob',
  'api-request-route',
  'api-request-shape',
  'atis-latch',
  'attribution-snapshot',
  'call-started',
  'content-replacement',
  'cost-state',
  'file-history-snapshot',
  'last-prompt',
  'mode',
  'permission-mode',
  'pr-link',
  'progress',
  'summary',
  'tag',
  'tools-used',
  'worktree-state',
])

export function parse(line: Buffer, state: State, sink: Sink): void {
  const record = (sink.detail ? undefined : skim(line, state, IGNORED)) ?? parseObject(line)
  if (!record) return sink.damaged()
  if (IGNORED.has(record.type) || isPlainAttachment(record)) return
  const read = READERS.get(record.type)
  if (!read) return sink.unknown(record.type)

  const ts = (state.ts = asTime(record.timestamp) ?? state.ts)
  read(record, { id: asString(record.uuid ?? record.timestamp) ?? '', ts, state, sink })
}

/** Reminders, hook output and copies of the system prompt. */
function isPlainAttachment({ type, attachment }: JsonObject): boolean {
  return type === 'attachment' && asObject(attachment).type !== 'queued_command'
}

function readSystem(record: JsonObject, entry: Entry<State>): void {
  // The only sign of a turn's end in releases that log no stop reason.
  if (record.subtype !== 'turn_duration') return
  entry.state.inTurn = undefined
  if (isAfterCopy(entry)) endTurn(entry, 'completed')
}

function readTitle({ type, customTitle, aiTitle }: JsonObject, entry: Entry<State>): void {
  if (isAfterCopy(entry)) emitTitle(entry, customTitle ?? aiTitle, { renamed: type === 'custom-title' })
}
