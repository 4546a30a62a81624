import { asObject, asString, type JsonObject, resolvePath } from '@agent-sync/contract'
import {
  asInput,
  type CallDraft,
  describeToolCall,
  diffHunks,
  emitReplies,
  endCall,
  type Entry,
  filePatch,
  type FilePatch,
  findCall,
  noteTask,
  planItems,
  readTaskReport,
  showOutput,
  startCall,
  textOf,
  type ToolCall,
  withoutReminders,
} from '@agent-sync/contract/parser'
import { outcomeOf } from './outcome.ts'

const AGENT_TOOLS = new Set<unknown>(['Agent', 'Task'])
const WRITTEN_FILE = /^Successfully [\w ]{1,40} file: (.+)/
const AGENT_ID = /\[Agent ID: (agent-[\w-]+)\]$/

/** What a call touches, from a transcript or a hook. Undefined for our own tools and for bookkeeping. */
export function describeCall(call: ToolCall): CallDraft | undefined {
  return describeToolCall(unwrapped(call))
}

export function readCall(record: JsonObject, entry: Entry): void {
  const id = asString(record.callId)
  if (!id) return
  const call = unwrapped({
    name: asString(record.name) ?? '',
    input: asInput(record.arguments),
    cwd: asString(record.cwd) || (entry.state.cwd ?? ''),
  })
  noteTask(startCall(entry, id, describeToolCall(call), call.input), call)
}

export function readResult(record: JsonObject, entry: Entry): void {
  const call = findCall(entry.state, record.callId)
  if (!call) return
  const result = asObject(asObject(record.providerData).toolResult)
  const text = withoutReminders(textOf(record.output ?? result.content))
  const outcome = outcomeOf(call, { name: record.name, status: record.status, text, result })
  if (call.kind === 'edit' && outcome.status === 'done') outcome.patches = patchesOf(text, asObject(result.renderer))
  endCall(entry, call, outcome)
  if (outcome.status !== 'denied') showOutput(entry, call, text)
  if (outcome.status !== 'done') return
  readTaskReport(entry, call, text)
  if (call.asks) emitReplies(entry, call.id, repliesIn(text))

  const { ts, sink } = entry
  const { todos } = asObject(result.rawResponse)
  if (call.kind === 'unlisted' && Array.isArray(todos))
    sink.emit({ key: call.id, kind: 'plan', ts, items: planItems(todos) })
  // An old release's sub-agent does not name its parent.
  const childSessionId = AGENT_TOOLS.has(record.name) ? AGENT_ID.exec(text.slice(-100))?.[1] : undefined
  if (childSessionId) sink.emit({ key: `child:${call.id}`, kind: 'session', ts, childSessionId })
}

/** Only the result of a `Write` says more than its call: what the file held before. */
function patchesOf(text: string, { context, value }: JsonObject): FilePatch[] | undefined {
  const [before, after, path] = [asObject(context).originalContent, value, WRITTEN_FILE.exec(text)?.[1]].map(asString)
  if (before === undefined || after === undefined || !path) return undefined
  return [filePatch(resolvePath('', path), diffHunks(before, after, { numbered: true }))]
}

/** Each answer is a line ` · question → answer`, and may go on over more lines. */
function repliesIn(text: string): [string, string][] {
  return text.split(/(?:^|\n) ?· /).flatMap((reply) => {
    const arrow = reply.indexOf(' → ')
    return arrow === -1 ? [] : [[reply.slice(0, arrow), reply.slice(arrow + 3)]]
  })
}

/** A tool that the model found by a search is called through `DeferExecuteTool`. */
function unwrapped(call: ToolCall): ToolCall {
  const name = call.name === 'DeferExecuteTool' && asString(call.input.toolName)
  return name ? { name, input: asInput(call.input.params), cwd: call.cwd } : call
}
