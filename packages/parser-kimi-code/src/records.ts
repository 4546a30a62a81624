import { asString, asTime, type JsonObject, parseObject } from '@agent-sync/contract'
import { asCount, emitSummary, type Entry, type Sink, undoTurns } from '@agent-sync/contract/parser'
import { readApproval, readTaskEnd, readTypedCommand } from './calls.ts'
import { readFolder, readForked, readMetadata, type State } from './session.ts'
import { skim } from './skim.ts'
import { readCancel, readLoopEvent, readTurnEnd, readTurnInput, readUsage } from './turns.ts'

type Reader = (record: JsonObject, entry: Entry<State>) => void

/** These count in copied history too. */
const SETTING_READERS = new Map<unknown, Reader>([
  ['metadata', readMetadata],
  ['profile.bind', readFolder],
  ['config.update', readFolder],
  ['environment.set_binding', readFolder],
])

const READERS = new Map<unknown, Reader>([
  ['turn.prompt', readTurnInput],
  ['turn.steer', readTurnInput],
  ['turn.cancel', readCancel],
  ['turn.ended', readTurnEnd],
  ['context.append_loop_event', readLoopEvent],
  ['context.append_message', readTypedCommand],
  ['context.apply_compaction', ({ summary }, entry) => emitSummary(entry, asString(summary) ?? '')],
  ['context.undo', ({ count }, entry) => undoTurns(entry, asCount(count))],
  ['permission.record_approval_result', readApproval],
  ['task.terminated', readTaskEnd],
  ['usage.record', readUsage],
  ['forked', readForked],
])

/** Families of bookkeeping. They repeat prompts and what hooks said, and hold the system prompt and the tools' schemas. */
const IGNORED =
  /^(?:(?:agent|auto_review|changeNotifier|cron|file_history|full_compaction|goal|interaction|interruptionReminder|llm|mcp|micro_compaction|permission|plan|plugin|prompt|runtime|subagent|task|token_counting|tool_select|tools|turn\.step|\w+_mode)\.|context\.(?:clear|undone|update_token_count)$)/

function isIgnored(type: string): boolean {
  return !READERS.has(type) && IGNORED.test(type)
}

export function parse(line: Buffer, state: State, sink: Sink): void {
  const record = (sink.detail ? undefined : skim(line, state, isIgnored)) ?? parseObject(line)
  if (!record) return sink.damaged()
  const type = asString(record.type) ?? 'untyped'
  if (isIgnored(type)) return

  const ts = (state.ts = asTime(record.time ?? record.created_at) ?? state.ts)
  const read = SETTING_READERS.get(type) ?? READERS.get(type)
  if (!read) return sink.unknown(type)
  if (SETTING_READERS.has(type) || ts >= (state.copiedUntil ?? -Infinity))
    read(record, { id: String(ts), ts, state, sink })
}
