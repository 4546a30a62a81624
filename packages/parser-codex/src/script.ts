// Code mode: the model sends JavaScript that calls the tools. Items log those calls when they end, except
// for plans and, in legacy turns, commands. Only those two get envelopes of their own from the script's text.
import { isOwnTool } from '@agent-sync/contract'
import { type CallStatus, endCall, findByHandle, startCall } from '@agent-sync/contract/parser'
import type { Outcome } from './outcome.ts'
import { certainCalls } from './script-calls.ts'
import { type Call, type Entry, handleOf, scriptId, type ScriptPart } from './state.ts'
import { describeKnown } from './tool-use.ts'

const MAX_CALLS_READ = 32
const TOOL_CALL = /\btools\.(\w+)/g
/** How a script prints the result of a command that is still running. */
const LIVE_PROCESS = /^\n?\{"chunk_id":"\w*","wall_time_seconds":[\d.e-]+,"session_id":(\d+)/
/** Errors that may have come from a part itself. A script that does not parse runs nothing. */
const PLAN_ERROR = /^(?:SyntaxError|unsupported|failed to parse)|update_plan/m
const COMMAND_ERROR = /^(?:SyntaxError|unsupported|failed to parse)|exec_command|blocked by PreToolUse/m
const MAX_ERROR_CHARS = 400

export function startScript(id: string, source: string, entry: Entry): void {
  const { ts, state, sink } = entry
  const tools: string[] = source.match(TOOL_CALL) ?? []
  const quiet = tools.some(isOwnTool) || undefined
  const text = quiet && tools.every(isOwnTool) ? undefined : source
  const calls = Array.from(certainCalls(source), ({ name, input, position }) => ({
    position,
    use: describeKnown(name, input, state.cwd ?? ''),
  }))
  const sure = calls.flatMap(({ use }) =>
    use?.kind === 'command' ? { command: use.command, cwd: use.cwd, shell: use.shell } : [],
  )
  const commands = sure.length > 0 ? sure : undefined
  const script: Call = startCall(
    entry,
    id,
    { kind: 'tool', status: 'running', name: 'exec', script: true, text, commands },
    source,
  )
  script.quiet = quiet
  script.parts = []

  for (const { position, use } of calls) {
    if (position >= MAX_CALLS_READ) break
    if (use?.kind !== 'plan' && !(use?.kind === 'command' && state.legacy)) continue
    sink.emit({
      key: `${id}:${position}`,
      ts,
      status: 'running',
      ...use,
      ...(use.kind === 'command' && { script: scriptId(entry, script) }),
    })
    script.parts.push({ id: `${id}:${position}`, kind: use.kind, ts, first: position === 0 || undefined })
  }
}

/** Takes the result of the script's call, or of a `wait` for it. */
export function settleScript(script: Call, { end, handle, body }: Outcome, entry: Entry): void {
  if (end === 'running') {
    script.handle = handle
    return endParts(script, ({ kind, first }) => (kind === 'plan' && first ? 'done' : undefined), entry)
  }
  if (end !== 'exited') {
    const error = end === 'stopped' ? '' : errorOf(body)
    endParts(script, (part) => statusAfter(error, part), entry)
    return endCall(entry, script, { status: end === 'denied' ? 'denied' : 'failed' })
  }

  endParts(script, () => 'done', entry)
  // A command leaves no record until it ends, so the script that launched it stays running until then.
  const process = entry.state.legacy ? undefined : handleOf('process', LIVE_PROCESS.exec(body)?.[1])
  if (process && !findByHandle(entry.state, process)) script.handle = process
  else endCall(entry, script, { status: 'done' })
}

/** Ends the parts to which `statusOf` gives a status. */
function endParts(script: Call, statusOf: (part: ScriptPart) => CallStatus | undefined, entry: Entry): void {
  script.parts = script.parts?.filter((part) => {
    const status = statusOf(part)
    if (status) endCall(entry, part, { status })
    return !status
  })
}

/** When a script breaks off, only its first call is sure to have been made. */
function statusAfter(error: string, { kind, first }: ScriptPart): CallStatus {
  if (first && !(kind === 'plan' ? PLAN_ERROR : COMMAND_ERROR).test(error)) return 'done'
  return kind === 'plan' || (first && error.includes('exec_command failed')) ? 'failed' : 'denied'
}

function errorOf(body: string): string {
  return body.slice(Math.max(0, body.lastIndexOf('Script error:\n'))).slice(0, MAX_ERROR_CHARS)
}
