import type { Detail } from '../adapter.ts'
import type { CallStatus } from '../envelope.ts'
import { asString, type JsonObject } from '../json.ts'
import { isOwnCommand, withoutOwnText } from '../own-text.ts'
import { MAX_EXCERPT_CHARS, MAX_TEXT_CHARS } from '../seal.ts'
import type { Entry, OpenCall, TranscriptState } from './entry.ts'
import { withoutReminders } from './tags.ts'
import { type CallDraft, inputText, type ToolCall } from './tools.ts'

/** What a result says of its call. */
export interface CallOutcome {
  /** `running` when the command went to the background. */
  status: CallStatus
  exitCode?: number | undefined
  /** What a command printed. It is kept only if the command did not succeed. */
  output?: string | undefined
  taskId?: string | undefined
}

const MAX_OPEN_CALLS = 100
const TASK_READERS = new Set(['TaskOutput', 'BashOutput'])
const TASK_STOPPERS = new Set(['TaskStop', 'KillShell', 'KillBash'])

/** Emits a call, and remembers it until its result comes. */
export function startCall(entry: Entry, id: string, { name, input }: ToolCall, draft: CallDraft | undefined): void {
  const { ts, state, sink } = entry
  const call: OpenCall = { id, kind: draft?.kind ?? 'unlisted', ts }
  if (draft?.kind === 'command' && isOwnCommand(draft.command ?? '')) call.own = true
  const taskId = asString(input.task_id ?? input.shell_id ?? input.bash_id)
  if (taskId && (TASK_READERS.has(name) || TASK_STOPPERS.has(name)))
    call.about = { taskId, stops: TASK_STOPPERS.has(name) }

  forgetCall(state, id)
  if (state.calls.push(call) > MAX_OPEN_CALLS) state.calls.shift()
  if (!draft) return
  sink.emit({ key: id, ts, ...draft })
  if (sink.detail) showDetail(entry, 'input', unlistedInput(draft, input))
}

export function findCall(state: TranscriptState, id: unknown): OpenCall | undefined {
  return state.calls.find((call) => call.id === id)
}

export function forgetCall(state: TranscriptState, id: string): void {
  const index = state.calls.findIndex((call) => call.id === id)
  if (index !== -1) state.calls.splice(index, 1)
}

/** Emits a call's result. `text` is the whole result, for a deep read. */
export function endCall(entry: Entry, call: OpenCall, outcome: CallOutcome, text: string): void {
  if (outcome.status !== 'running') forgetCall(entry.state, call.id)
  else if (outcome.taskId) call.taskId = outcome.taskId
  emitOutcome(entry, call, outcome)
  if (entry.sink.detail && call.kind !== 'unlisted' && !call.own && outcome.status !== 'denied')
    showDetail({ ...entry, ts: call.ts }, 'output', withoutReminders(text))
}

export function emitOutcome({ ts: endedAt, sink }: Entry, call: OpenCall, outcome: CallOutcome): void {
  const { id: key, kind, ts } = call
  const { status, exitCode } = outcome
  switch (kind) {
    case 'command': {
      if (status === 'running') return sink.emit({ key, kind, ts, cwd: '', status, background: true })
      const output = (exitCode !== 0 && !call.own && outcome.output) || undefined
      return sink.emit({ key, kind, ts, cwd: '', status, endedAt, exitCode, output })
    }
    case 'edit':
    case 'read':
      return sink.emit({ key, kind, ts, cwd: '', status, endedAt, paths: [] })
    case 'tool':
      return sink.emit({ key, kind, ts, cwd: '', status, endedAt })
    case 'plan':
      return sink.emit({ key, kind, ts, cwd: '', status, items: [] })
    case 'unlisted':
      return
  }
}

/** Hands text to a deep read, if there is one. */
export function showDetail({ ts, sink }: Entry, kind: Detail['kind'], text: string): void {
  if (!sink.detail) return
  const shown = withoutOwnText(text)
  if (shown) sink.detail({ ts, kind, text: shown })
}

/** The part of a call's input that its envelope does not hold. */
function unlistedInput(draft: CallDraft, input: JsonObject): string {
  if (draft.kind === 'edit') {
    const { file_path: _, ...change } = input
    return inputText(change)
  }
  if (draft.kind === 'command' && draft.command && draft.command.length > MAX_TEXT_CHARS) return draft.command
  return draft.kind === 'tool' && draft.text && draft.text.length > MAX_EXCERPT_CHARS ? draft.text : ''
}
