// Calls and results as the model sees them. They are all that older files have, and all that tells of a start.
import { asString, type Draft, isOwnTool, type JsonObject, parseObject } from '@agent-sync/contract'
import { type CallStatus, hashText, type Sink, textOf } from '@agent-sync/contract/parser'
import { showInput, showOutput } from './detail.ts'
import { type Outcome, outcomeOf } from './outcome.ts'
import { settleScript, startScript } from './script.ts'
import {
  type CallKind,
  cellHandle,
  closeCall,
  findByHandle,
  findCall,
  type OpenCall,
  openCall,
  processHandle,
  resultOf,
  type State,
} from './state.ts'
import { describeCall, inputText } from './tool-use.ts'

export function readCall(item: JsonObject, state: State, sink: Sink): void {
  const id = asString(item.call_id ?? item.id)
  if (!id) return
  const { ts, cwd = '' } = state
  const name = toolName(item)
  if (name === 'exec' && typeof item.input === 'string') return startScript(id, item.input, state, sink)

  const args = typeof item.arguments === 'string' ? parseObject(item.arguments) : undefined
  const input = args ?? item.input ?? item.action ?? item.arguments
  if (name === 'write_stdin' || name === 'wait') {
    const polled = findByHandle(state, processHandle(args?.session_id) ?? cellHandle(args?.cell_id))
    showInput(args?.chars, ts, sink)
    return openCall(state, { id, ts, kind: 'poll', follows: polled?.id })
  }

  const use = describeCall(name, input, cwd)
  const quiet = isOwnTool(name) || undefined
  openCall(state, { id, ts, kind: use.kind, quiet })
  sink.emit({ key: id, ts, status: 'running', ...use })
  if (!quiet && (use.kind === 'edit' || use.kind === 'tool')) showInput(input, ts, sink)
}

/** MCP tools are `mcp__server__tool`, as hooks name them. */
function toolName(item: JsonObject): string {
  const name = item.type === 'local_shell_call' ? 'local_shell' : (asString(item.name) ?? 'unknown')
  const namespace = asString(item.namespace)
  if (!namespace?.startsWith('mcp__')) return name
  return namespace.endsWith('__') ? namespace + name : `${namespace}__${name}`
}

export function readResult(item: JsonObject, state: State, sink: Sink): void {
  const call = findCall(state, item.call_id)
  if (!call) return
  const text = textOf(item.output)
  const outcome = outcomeOf(text)
  const polled = findCall(state, call.follows)
  const { ts, quiet } = polled ?? call
  if (!quiet && outcome.end !== 'denied' && call.kind !== 'plan') showOutput(outcome.body, ts, sink)
  if (call.kind !== 'poll') return settle(call, outcome, state, sink)

  closeCall(state, call.id)
  // A poll that is interrupted or refused says nothing about what it waited for.
  if (polled && (outcome.end === 'exited' || text.startsWith('Script '))) settle(polled, outcome, state, sink)
}

function settle(call: OpenCall, outcome: Outcome, state: State, sink: Sink): void {
  if (call.kind === 'poll') return
  if (call.kind === 'script') return settleScript(call, outcome, state, sink)
  if (call.kind === 'command' && outcome.end === 'running') {
    call.handle = outcome.handle
    return sink.emit({ kind: 'command', key: call.id, ts: call.ts, cwd: '', status: 'running', background: true })
  }
  closeCall(state, call.id)
  sink.emit(endOf(call.kind, call, outcome, state.ts))
}

function endOf(kind: CallKind, { id, ts }: OpenCall, outcome: Outcome, endedAt: number): Draft {
  // A patch sent through the shell has its own result inside the shell's.
  const { end, exitCode, body } = kind === 'edit' && outcome.end === 'other' ? outcomeOf(outcome.body) : outcome
  const status = statusOf(kind, end, exitCode, body)
  if (kind === 'command') {
    const output = exitCode || status === 'failed' ? body || undefined : undefined
    return { kind, key: id, ts, cwd: '', status, endedAt, exitCode, output }
  }
  if (kind === 'edit' && exitCode) return { kind, key: id, ts, cwd: '', status, endedAt, paths: [], partial: true }
  return resultOf(kind, id, ts, status, endedAt)
}

function statusOf(kind: CallKind, end: Outcome['end'], exitCode: number | undefined, body: string): CallStatus {
  if (end === 'denied') return 'denied'
  switch (kind) {
    case 'command':
      // Codex refused the call itself, whereas free text tells of a process that could not start.
      if (end === 'error') return 'denied'
      return end === 'other' ? 'failed' : 'done'
    case 'edit':
      return exitCode === 0 ? 'done' : 'failed'
    case 'plan':
      return body.startsWith('Plan updated') ? 'done' : 'failed'
    case 'read':
    case 'tool':
      return end === 'error' || end === 'stopped' ? 'failed' : 'done'
  }
}

/** The provider runs it, so it has neither a call id nor a result. */
export function readWebSearch({ action }: JsonObject, { ts }: State, sink: Sink): void {
  const text = inputText(action)
  sink.emit({ kind: 'tool', key: `search:${ts}:${hashText(text)}`, ts, status: 'done', name: 'web_search', text })
}
