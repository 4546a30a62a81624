import { asObject, asString, asTime, type JsonObject, parseObject } from '@agent-sync/contract'
import { emitSummary, emitTitle, type Entry, type Sink } from '@agent-sync/contract/parser'
import { readResult, readTypedCommand } from './calls.ts'
import { readAssistant, readUser } from './messages.ts'
import { isCopy, keyedBy, readHeader, type State } from './session.ts'
import { skim } from './skim.ts'
import { followParent, noteEntry } from './tree.ts'

type Reader = (fields: JsonObject, entry: Entry<State>) => void

/** How to read a message, by its role. The system prompt and what extensions add, our digest included, give nothing. */
function messageReader(role: unknown): Reader | undefined {
  switch (role) {
    case 'user':
      return readUser
    case 'assistant':
      return readAssistant
    case 'toolResult':
      return readResult
    case 'bashExecution':
      return readTypedCommand
    case 'system':
    case 'custom':
    case 'hookMessage':
      return ignore
    default:
      return undefined
  }
}

function recordReader(type: unknown): Reader | undefined {
  switch (type) {
    case 'compaction':
      return ({ summary }, entry) => emitSummary(keyedBy('', entry), asString(summary) ?? '')
    case 'session_info':
      return ({ name }, entry) => emitTitle(keyedBy('', entry), name, { renamed: true })
    case 'branch_summary':
    case 'context_edit':
    case 'custom':
    case 'custom_message':
    case 'label':
    case 'model_change':
    case 'thinking_level_change':
    case 'usage':
      return ignore
    default:
      return undefined
  }
}

function ignore(): void {}

export function parse(line: Buffer, state: State, sink: Sink): void {
  const record = (sink.detail ? undefined : skim(line)) ?? parseObject(line)
  if (!record) return sink.damaged()
  const entry = { id: '', ts: asTime(record.timestamp) ?? state.ts, state, sink }
  if (record.type === 'session') return readHeader(record, entry)

  const message = record.type === 'message' ? asObject(record.message) : undefined
  const read = message ? messageReader(message.role) : recordReader(record.type)
  if (!read) return sink.unknown(asString(message ? message.role : record.type) ?? 'untyped')

  if (!isCopy(record, entry)) {
    if (entry.ts < state.ts) state.resultAt = undefined
    followParent(record, entry)
    read(message ?? record, entry)
    state.ts = Math.max(state.ts, entry.ts)
  }
  noteEntry(state, record.id)
}
