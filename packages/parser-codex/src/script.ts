// Code mode: the model sends JavaScript that calls the tools. Items log those calls, except for plans
// and, in legacy turns, commands. Only those two are taken from the script's text.
import { isOwnTool } from '@agent-sync/contract'
import type { CallStatus, Sink } from '@agent-sync/contract/parser'
import { showInput } from './detail.ts'
import type { Outcome } from './outcome.ts'
import { certainCalls } from './script-calls.ts'
import {
  closeCall,
  findByHandle,
  type OpenCall,
  openCall,
  processHandle,
  resultOf,
  type ScriptPart,
  type State,
} from './state.ts'
import { describeKnown } from './tool-use.ts'

const MAX_CALLS_READ = 32
const TOOL_CALL = /\btools\.(\w+)/g
/** How a script prints the result of a command that is still running. */
const LIVE_PROCESS = /^\n?\{"chunk_id":"\w*","wall_time_seconds":[\d.e-]+,"session_id":(\d+)/
/** Errors that may have come from a part itself. A script that does not parse runs nothing. */
const OWN_ERROR = {
  plan: /^(?:SyntaxError|unsupported|failed to parse)|update_plan/m,
  command: /^(?:SyntaxError|unsupported|failed to parse)|exec_command|blocked by PreToolUse/m,
}
const MAX_ERROR_CHARS = 400

export function startScript(id: string, source: string, state: State, sink: Sink): void {
  const { ts } = state
  const tools: string[] = source.match(TOOL_CALL) ?? []
  const quiet = tools.some(isOwnTool) || undefined
  const text = quiet && tools.every(isOwnTool) ? undefined : source
  const commands = commandsIn(source, state.cwd ?? '')
  sink.emit({
    kind: 'tool',
    key: id,
    ts,
    status: 'running',
    name: 'exec',
    script: true,
    text,
    commands: commands.length > 0 ? commands : undefined,
  })
  showInput(text, ts, sink)

  const hasParts = tools.includes('tools.update_plan') || (state.legacy && /\btools\.(?:exec|shell)/.test(source))
  const parts = hasParts ? startParts(id, source, state, sink) : undefined
  openCall(state, { id, ts, kind: 'script', parts, quiet })
}

export function commandsIn(source: string, folder: string) {
  return [...certainCalls(source)]
    .map(({ name, input }) => describeKnown(name, input, folder))
    .filter((use) => use?.kind === 'command')
    .map(({ command, cwd, shell }) => ({ command, cwd, shell }))
}

function startParts(id: string, source: string, { ts, cwd = '', legacy }: State, sink: Sink): ScriptPart[] {
  const parts: ScriptPart[] = []
  for (const { name, input, position } of certainCalls(source)) {
    if (position >= MAX_CALLS_READ) break
    const use = describeKnown(name, input, cwd)
    if (use?.kind !== 'plan' && !(use?.kind === 'command' && legacy)) continue
    const key = `${id}:${position}`
    sink.emit({ key, ts, status: 'running', ...use })
    parts.push({ key, kind: use.kind, first: position === 0 || undefined })
  }
  return parts
}

/** Takes the result of the script's call, or of a `wait` for it. */
export function settleScript(script: OpenCall, { end, handle, body }: Outcome, state: State, sink: Sink): void {
  if (end === 'running') {
    script.handle = handle
    return endParts(script, ({ kind, first }) => (kind === 'plan' && first ? 'done' : undefined), state, sink)
  }
  if (end !== 'exited') {
    const error = end === 'stopped' ? '' : errorOf(body)
    endParts(script, (part) => statusAfter(error, part), state, sink)
    return endScript(script, end === 'denied' ? 'denied' : 'failed', state, sink)
  }

  endParts(script, () => 'done', state, sink)
  // A command leaves no record until it ends, so the script that launched it stands for it until then.
  const process = state.legacy ? undefined : processHandle(LIVE_PROCESS.exec(body)?.[1])
  if (process && !findByHandle(state, process)) script.handle = process
  else endScript(script, 'done', state, sink)
}

export function endScript({ id, ts }: OpenCall, status: CallStatus, state: State, sink: Sink): void {
  closeCall(state, id)
  sink.emit(resultOf('tool', id, ts, status, state.ts))
}

/** Ends the parts to which `statusOf` gives a status. */
function endParts(
  script: OpenCall,
  statusOf: (part: ScriptPart) => CallStatus | undefined,
  state: State,
  sink: Sink,
): void {
  script.parts = script.parts?.filter((part) => {
    const status = statusOf(part)
    if (status) sink.emit(resultOf(part.kind, part.key, script.ts, status, state.ts))
    return !status
  })
}

/** When a script breaks off, only its first call is sure to have been made. */
function statusAfter(error: string, { kind, first }: ScriptPart): CallStatus {
  if (first && !OWN_ERROR[kind].test(error)) return 'done'
  return kind === 'plan' || (first && error.includes('exec_command failed')) ? 'failed' : 'denied'
}

function errorOf(body: string): string {
  return body.slice(Math.max(0, body.lastIndexOf('Script error:\n'))).slice(0, MAX_ERROR_CHARS)
}
