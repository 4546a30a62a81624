import type { Detail, MovedOutputs } from '../adapter.ts'
import type { CallStatus, FilePatch } from '../envelope.ts'
import { asString, isObject } from '../json.ts'
import { isOwnCommand, isOwnTool, withoutOwnText } from '../own-text.ts'
import { MAX_EXCERPT_CHARS, MAX_TEXT_CHARS } from '../seal.ts'
import { closeCall, type Entry, type OpenCall, openCall } from './open-calls.ts'
import { maySwitch, readSwitch } from './places.ts'
import { type CallDraft, inputText } from './tools.ts'

/** What a result says of its call. */
export interface CallOutcome {
  /** `running` when the command went to the background, under `handle`. */
  status: CallStatus
  handle?: string | undefined
  exitCode?: number | undefined
  /** What a command printed. */
  output?: string | undefined
  /** An edit failed while writing. */
  partial?: true | undefined
  patches?: FilePatch[] | undefined
}

/** Claude Code's way, which others have copied. `ID.jsonl` has the folder `ID`, which also holds its sub-agents' files. */
export const PERSISTED_OUTPUTS: MovedOutputs = {
  marker: '<persisted-output>',
  folder: (path) => path.replace(/(?:[\\/]subagents[\\/][^\\/]+)?\.jsonl$/, ''),
}

const QUESTION_TOOLS = new Set<unknown>(['AskUserQuestion', 'request_user_input'])
/** The file must lie in a `tool-results` folder, since a command could print these words with any path. */
const MOVED_OUTPUT = /^<persisted-output>\n.{0,80}? saved to: (?!.*\.\.[\\/])(.*[\\/]tool-results[\\/][^\\/\n]+)$/m

/** Emits a call, and keeps it open until its result comes. With no draft it has no envelope. */
export function startCall(entry: Entry, id: string, draft: CallDraft | undefined, input: unknown): OpenCall {
  const { ts, state, sink } = entry
  const call: OpenCall = { id, kind: draft?.kind ?? 'unlisted', ts }
  openCall(state, call)
  if (!draft) return call
  sink.emit({ key: id, ts, ...draft })
  if (draft.kind === 'tool' && QUESTION_TOOLS.has(draft.name)) call.asks = true
  if (draft.kind === 'command' && maySwitch(entry, draft.command, draft.cwd)) call.switches = true
  if (isOwn(draft)) call.quiet = true
  else if (sink.detail) showDetail(entry, 'input', fullInput(draft, input), call)
  return call
}

function isOwn(draft: CallDraft): boolean {
  if (draft.kind === 'command') return isOwnCommand(draft.command ?? '')
  return draft.kind === 'tool' && isOwnTool(draft.name ?? '')
}

/** Emits a call's result, and closes it unless it runs on. It leaves text, folder and paths to the call's own draft. */
export function endCall(entry: Entry, call: OpenCall, outcome: CallOutcome): void {
  const { ts: endedAt, state, sink } = entry
  const { id: key, kind, ts } = call
  const { status, exitCode, partial, patches } = outcome
  if (status !== 'running') closeCall(state, key)
  else call.handle = outcome.handle
  if (call.switches) readSwitch(entry, outcome.output)
  switch (kind) {
    case 'command': {
      if (status === 'running') return sink.emit({ key, kind, ts, cwd: '', status, background: true })
      const output = (!call.quiet && outcome.output) || undefined
      return sink.emit({ key, kind, ts, cwd: '', status, endedAt, exitCode, output })
    }
    case 'edit':
      return sink.emit({ key, kind, ts, cwd: '', status, endedAt, paths: [], partial, patches })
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

/** Hands a call's whole result to a deep read, unless it is ours or bookkeeping. With `movedTo`, `text` is a preview. */
export function showOutput(entry: Entry, call: OpenCall, text: string, movedTo?: string): void {
  if (!entry.sink.detail || call.quiet || call.asks || call.kind === 'unlisted' || call.kind === 'plan') return
  const file = movedTo ?? (text.startsWith(PERSISTED_OUTPUTS.marker) && MOVED_OUTPUT.exec(text)?.[1])
  if (file) entry.sink.detail({ ts: call.ts, kind: 'output', text: withoutOwnText(text), call: call.id, file })
  else showDetail(entry, 'output', text, call)
}

/** Hands text to a deep read, if there is one. */
export function showDetail(
  { ts, sink }: Entry,
  kind: Detail['kind'],
  found: string,
  call?: Pick<OpenCall, 'id' | 'ts'>,
): void {
  const text = sink.detail && withoutOwnText(found)
  if (text) sink.detail?.(call ? { ts: call.ts, kind, text, call: call.id } : { ts, kind, text })
}

/** A call's input, where its envelope does not hold all of it. */
function fullInput(draft: CallDraft, input: unknown): string {
  if (draft.kind === 'edit') return inputText(isObject(input) ? { ...input, file_path: null } : input)
  if (draft.kind === 'tool' && draft.script) return draft.text ?? ''
  const text = draft.kind === 'command' ? draft.command : asString('text' in draft && draft.text)
  return text && text.length > (draft.kind === 'command' ? MAX_TEXT_CHARS : MAX_EXCERPT_CHARS) ? text : ''
}
