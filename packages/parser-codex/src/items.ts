// What Codex logs when a command, a patch or an MCP call has ended. In code mode nothing else tells of them.
import { asObject, asString, isOwnTool, type JsonObject } from '@agent-sync/contract'
import {
  asExitCode,
  type CallStatus,
  closeCall,
  endCall,
  findByHandle,
  showDetail,
  textOf,
} from '@agent-sync/contract/parser'
import { knownExitCode } from './outcome.ts'
import { pathOf } from './shell.ts'
import { type Entry, handleOf, type State } from './state.ts'
import { describeCommand, describeOther } from './tool-use.ts'

export function readCommand(item: JsonObject, startedAt: number | undefined, entry: Entry): void {
  const { id: key, state, sink } = entry
  if (!key) return
  const ts = takeCall(key, startedAt, state)
  const cwd = pathOf(item.cwd, state.cwd ?? '')
  const printed = textOf(item.aggregated_output)
  const exitCode = knownExitCode(item.exit_code)
  const status = commandStatus(item, printed)
  sink.emit({
    kind: 'command',
    key,
    ts,
    cwd,
    late: true,
    status,
    endedAt: state.ts,
    ...describeCommand(item.command, undefined, cwd),
    exitCode: status === 'done' ? exitCode : undefined,
    output: exitCode || status === 'failed' ? printed || undefined : undefined,
  })
  showDetail(entry, 'output', printed, { id: key, ts })

  const launcher = findByHandle(state, handleOf('process', item.process_id))
  if (launcher?.parts) endCall(entry, launcher, { status: 'done' })
}

function commandStatus(item: JsonObject, printed: string): CallStatus {
  if (item.status === 'declined') return 'denied'
  const neverStarted =
    asExitCode(item.exit_code) === -1 && !item.process_id && /^(?:Failed to create|execution error)/.test(printed)
  return neverStarted ? 'failed' : 'done'
}

export function readChanges(item: JsonObject, startedAt: number | undefined, entry: Entry): void {
  const { id: key, state, sink } = entry
  if (!key) return
  const paths: string[] = []
  const removed: string[] = []
  for (const [name, change] of Object.entries(asObject(item.changes))) {
    const { type, move_path } = asObject(change)
    const path = pathOf(name, state.cwd ?? '')
    const target = pathOf(move_path, state.cwd ?? '')
    const moved = Boolean(move_path) && target !== path
    paths.push(...(moved ? [path, target] : [path]))
    if (moved || type === 'delete') removed.push(path)
  }
  const status =
    item.status === 'declined' ? 'denied' : (item.success ?? item.status === 'completed') ? 'done' : 'failed'
  sink.emit({
    kind: 'edit',
    key,
    ts: closeCall(state, key)?.ts ?? startedAt ?? state.ts,
    late: true,
    status,
    endedAt: state.ts,
    paths,
    removed: removed.length > 0 ? removed : undefined,
    partial: status === 'failed' || undefined,
  })
}

export function readMcpCall(item: JsonObject, startedAt: number | undefined, entry: Entry): void {
  const { id: key, state, sink } = entry
  if (!key) return
  const ts = takeCall(key, startedAt, state)
  const name = `mcp__${asString(item.server)}__${asString(item.tool)}`
  // The legacy event wraps its result in `Ok` or `Err`.
  const wrapped = asObject(item.result)
  const result = asObject(wrapped.Ok ?? wrapped)
  const failed = item.status === 'failed' || result.isError === true || wrapped.Err !== undefined
  const use = describeOther(name, item.arguments)
  sink.emit({ key, ts, late: true, status: failed ? 'failed' : 'done', endedAt: state.ts, ...use })
  if (!isOwnTool(name))
    showDetail(entry, 'output', textOf([result.content, wrapped.Err, asObject(item.error).message]), { id: key, ts })
}

/** Returns when the call began. The item tells its output, so the result that the model gets is not needed. */
function takeCall(id: string, startedAt: number | undefined, state: State): number {
  const call = closeCall(state, id)
  if (call) return call.ts
  const scripts = state.calls.filter(({ parts }) => parts)
  const script = scripts.find(({ handle }) => !handle) ?? scripts.at(-1)
  if (script) script.quiet = true
  return startedAt ?? state.ts
}
