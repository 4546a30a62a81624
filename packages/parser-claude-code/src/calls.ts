import { asObject, asString, type JsonObject, resolvePath } from '@agent-sync/contract'
import {
  type CallDraft,
  type CallOutcome,
  describeToolCall,
  diffHunks,
  endCall,
  type Entry,
  type FilePatch,
  filePatch,
  findCall,
  formatHunks,
  type OpenCall,
  noteTask,
  planItems,
  readTaskReport,
  showOutput,
  startCall,
  textOf,
  type ToolCall,
  withoutReminders,
} from '@agent-sync/contract/parser'
import { readAnswers, readRefusal } from './replies.ts'

const EXIT_CODE = /^(?:Error: )?Exit code (-?\d{1,10})\b/
/** For old releases, which have no `toolDenialKind`, and sub-agents, which may have no `toolUseResult`. */
const REFUSAL = /^(?:PreToolUse:|The user doesn't want to|Permission (?:to use|for this) |Claude requested permissions)/
const BACKGROUND = /^Command (?:running in background with|[^\n]{0,80}\bbackground(?:ed)?\b[^\n]{0,20}?) \(?ID: (\w+)/

/** What a call touches, from a transcript or a hook. Undefined for our own tools and for bookkeeping. */
export function describeCall(call: ToolCall): CallDraft | undefined {
  if (call.name !== 'TaskUpdate') return describeToolCall(call)
  const { taskId: id, subject, status } = call.input
  return { kind: 'plan', status: 'running', update: true, items: planItems([{ id, subject, status }]) }
}

export function readCall(block: JsonObject, record: JsonObject, entry: Entry): void {
  const id = asString(block.id)
  if (!id) return
  // The record's folder follows `cd`.
  const cwd = asString(record.cwd) || (entry.state.cwd ?? '')
  const call = { name: asString(block.name) ?? '', input: asObject(block.input), cwd }
  noteTask(startCall(entry, id, describeCall(call), call.input), call)
}

export function readResult(block: JsonObject, record: JsonObject, entry: Entry): void {
  const call = findCall(entry.state, block.tool_use_id)
  if (!call) return
  const text = withoutReminders(textOf(block.content))
  const details = asObject(record.toolUseResult)
  const outcome = block.is_error ? errorOutcome(call, record, text) : successOutcome(call, details, text)
  if (call.kind === 'edit' && outcome.status === 'done')
    outcome.patches = patchesOf(details, asString(record.cwd) ?? '')
  endCall(entry, call, outcome)
  if (block.is_error) readRefusal(entry, call.id, text)
  if (outcome.status !== 'denied') showOutput(entry, call, text)
  if (outcome.status !== 'done') return
  readTaskReport(entry, call, text)
  if (call.asks) readAnswers(entry, call.id, details, text)
  if (call.kind === 'unlisted') readTasks(call.id, details, text, entry)
}

function successOutcome({ kind }: OpenCall, details: JsonObject, output: string): CallOutcome {
  if (kind !== 'command') return { status: kind === 'plan' && details.success === false ? 'failed' : 'done' }
  const handle = 'stdout' in details ? asString(details.backgroundTaskId) : BACKGROUND.exec(output)?.[1]
  if (handle) return { status: 'running', handle }
  if (details.interrupted) return { status: 'done', output }
  // Exit 1 of `grep`, `diff`, `test` and the like is stored as a success with a note.
  return { status: 'done', exitCode: details.returnCodeInterpretation ? 1 : 0, output }
}

function patchesOf({ type, filePath, content, structuredPatch }: JsonObject, cwd: string): FilePatch[] | undefined {
  const hunks =
    type === 'create' ? diffHunks('', asString(content) ?? '', { numbered: true }) : formatHunks(structuredPatch)
  return hunks && typeof filePath === 'string' ? [filePatch(resolvePath(cwd, filePath), hunks)] : undefined
}

function errorOutcome({ kind }: OpenCall, record: JsonObject, text: string): CallOutcome {
  if (kind !== 'command') return { status: record.toolDenialKind || REFUSAL.test(text) ? 'denied' : 'failed' }
  const exit = EXIT_CODE.exec(text)
  if (exit) return { status: 'done', exitCode: Number(exit[1]), output: text.slice(exit[0].length).trim() }
  // An interrupt is worded as a refusal, though the command had begun.
  return { status: record.toolCallEnded === 'stopped_during_run' ? 'done' : 'denied' }
}

/** A task gets its id in the result of its creation. Only a listing has the whole plan. */
function readTasks(key: string, details: JsonObject, text: string, { ts, sink }: Entry): void {
  if (Array.isArray(details.tasks)) return sink.emit({ key, kind: 'plan', ts, items: planItems(details.tasks) })
  const [, id, subject] = /^Task #(\w+) created successfully: (.*)/s.exec(text) ?? []
  if (id) sink.emit({ key, kind: 'plan', ts, update: true, items: planItems([{ id, subject, status: 'pending' }]) })
}
