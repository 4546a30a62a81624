// Calls and results as the model sees them. Older files have nothing else, and no other record marks a call's start.
import { asObject, asString, type JsonObject, parseObject } from '@agent-sync/contract'
import {
  type CallStatus,
  closeCall,
  emitReplies,
  endCall,
  findByHandle,
  findCall,
  hashText,
  inputText,
  type OpenCall,
  showDetail,
  showOutput,
  startCall,
  textOf,
} from '@agent-sync/contract/parser'
import { type Outcome, outcomeOf } from './outcome.ts'
import { settleScript, startScript } from './script.ts'
import { type Call, type Entry, handleOf } from './state.ts'
import { describeCall } from './tool-use.ts'

/** A hook's refusal ends a script's output, and is no work of the agent's. */
const REFUSAL = /^Script error:\n[\w ]{1,20} blocked by PreToolUse hook/m

export function readCall(item: JsonObject, entry: Entry): void {
  const id = asString(item.call_id ?? item.id)
  if (!id) return
  const name = toolName(item)
  if (name === 'exec' && typeof item.input === 'string') return startScript(id, item.input, entry)

  const args = typeof item.arguments === 'string' ? parseObject(item.arguments) : undefined
  const input = args ?? item.input ?? item.action ?? item.arguments
  const isPoll = name === 'write_stdin' || name === 'wait'
  const call = startCall(
    entry,
    id,
    isPoll ? undefined : { status: 'running', ...describeCall(name, input, entry.state.cwd ?? '') },
    input,
  )
  if (!isPoll) return
  call.about = handleOf('process', args?.session_id) ?? handleOf('cell', args?.cell_id)
  showDetail(entry, 'input', inputText(args?.chars), findByHandle(entry.state, call.about))
}

/** MCP tools are `mcp__server__tool`, as hooks name them. */
function toolName(item: JsonObject): string {
  const name = item.type === 'local_shell_call' ? 'local_shell' : (asString(item.name) ?? 'unknown')
  const namespace = asString(item.namespace)
  if (!namespace?.startsWith('mcp__')) return name
  return namespace.endsWith('__') ? namespace + name : `${namespace}__${name}`
}

export function readResult(item: JsonObject, entry: Entry): void {
  const own = findCall(entry.state, item.call_id)
  if (!own) return
  // A poll's result belongs to the call that it waits for.
  const isPoll = own.kind === 'unlisted'
  const call = isPoll ? findByHandle(entry.state, closeCall(entry.state, own.id)?.about) : own
  if (!call) return
  const text = textOf(item.output)
  if (call.asks) emitReplies(entry, call.id, repliesIn(text))
  const outcome = outcomeOf(text)
  if (entry.sink.detail && outcome.end !== 'denied') showOutput(entry, call, outcome.body.split(REFUSAL, 1)[0]!)
  // A poll that is interrupted or refused says nothing about that call.
  if (!isPoll || outcome.end === 'exited' || text.startsWith('Script ')) settle(call, outcome, entry)
}

/** Only a question's id is in the result. What the person typed beside their choice is marked as a note. */
function repliesIn(text: string): [string, string][] {
  return Object.entries(asObject(parseObject(text)?.answers)).map(([id, reply]) => [
    id.replaceAll('_', ' '),
    textOf(asObject(reply).answers).replace(/^user_note: /gm, ''),
  ])
}

function settle(call: Call, outcome: Outcome, entry: Entry): void {
  const { kind } = call
  if (call.parts) return settleScript(call, outcome, entry)
  if (kind === 'command' && outcome.end === 'running')
    return endCall(entry, call, { status: 'running', handle: outcome.handle })
  // A patch sent through the shell has its own result inside the shell's.
  const ended = kind === 'edit' && outcome.end === 'other' ? outcomeOf(outcome.body) : outcome
  const { exitCode, body } = ended
  const status = statusOf(kind, ended)
  const output = status === 'denied' ? undefined : body
  endCall(entry, call, { status, exitCode, output, partial: exitCode ? true : undefined })
}

function statusOf(kind: OpenCall['kind'], { end, exitCode, body }: Outcome): CallStatus {
  if (end === 'denied') return 'denied'
  switch (kind) {
    case 'command':
      // `error` is Codex refusing the call. `other` is its message about a process that could not start.
      if (end === 'error') return 'denied'
      return end === 'other' ? 'failed' : 'done'
    case 'edit':
      return exitCode === 0 ? 'done' : 'failed'
    case 'plan':
      return body.startsWith('Plan updated') ? 'done' : 'failed'
    default:
      return end === 'error' || end === 'stopped' ? 'failed' : 'done'
  }
}

/** The provider runs it, so it has neither a call id nor a result. */
export function readWebSearch({ action }: JsonObject, { ts, sink }: Entry): void {
  const fields = Object.entries(asObject(action)).map(([name, value]) => `${name}: ${textOf(value)}`)
  const text = fields.sort().join('\n')
  sink.emit({ kind: 'tool', key: `search:${ts}:${hashText(text)}`, ts, status: 'done', name: 'web_search', text })
}
