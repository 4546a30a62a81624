import { asObject, asString, asTime, type JsonObject, parseObject } from '@agent-sync/contract'
import { emitSummary, emitTitle, type Entry, type Sink } from '@agent-sync/contract/parser'
import { readResult, readTypedCommand } from './calls.ts'
import { readAssistant, readUser } from './messages.ts'
import { isCopy, keyedBy, readHeader, type State } from './session.ts'
import { skim } from './skim.ts'
import { followParent, noteEntry } from './tree.ts'

type Reader = (fields: JsonObject, entry: Entry<State>) => void

const ignore: Reader = () => {}
const ignoring = (...names: string[]) => names.map((name) => [name, ignore] as const)

/** By role. The system prompt and what extensions add, our digest included, give nothing. */
const MESSAGE_READERS = new Map<unknown, Reader>([
  ['user', readUser],
  ['assistant', readAssistant],
  ['toolResult', readResult],
  ['bashExecution', readTypedCommand],
  ...ignoring('system', 'custom', 'hookMessage'),
])

const READERS = new Map<unknown, Reader>([
  ['compaction', ({ summary }, entry) => emitSummary(keyedBy('', entry), asString(summary) ?? '')],
  ['session_info', ({ name }, entry) => emitTitle(keyedBy('', entry), name, { renamed: true })],
  ...ignoring('branch_summary', 'context_edit', 'custom', 'custom_message'),
  ...ignoring('label', 'model_change', 'thinking_level_change', 'usage'),
])

export function parse(line: Buffer, state: State, sink: Sink): void {
  const record = (sink.detail ? undefined : skim(line)) ?? parseObject(line)
  if (!record) return sink.damaged()
  const entry = { id: '', ts: asTime(record.timestamp) ?? state.ts, state, sink }
  if (record.type === 'session') return readHeader(record, entry)

  const message = record.type === 'message' ? asObject(record.message) : undefined
  const read = message ? MESSAGE_READERS.get(message.role) : READERS.get(record.type)
  if (!read) return sink.unknown(message ? message.role : record.type)

  if (!isCopy(record, entry)) {
    if (entry.ts < state.ts) state.resultAt = undefined
    followParent(record, entry)
    read(message ?? record, entry)
    state.ts = Math.max(state.ts, entry.ts)
  }
  noteEntry(state, record.id)
}
