// What Codex logs when a command, a patch or an MCP call has ended. In code mode nothing else tells of them.
import { asObject, asString, isOwnTool, type JsonObject } from '@agent-sync/contract'
import {
  asInteger,
  type CallStatus,
  closeCall,
  diffHunks,
  endCall,
  type FilePatch,
  filePatch,
  isOwnCommand,
  maySwitch,
  readSwitch,
  findByHandle,
  showDetail,
  textOf,
} from '@agent-sync/contract/parser'
import { knownExitCode } from './outcome.ts'
import { pathOf } from './shell.ts'
import { type Call, type Entry, handleOf, scriptId } from './state.ts'
import { describeCommand, describeOther } from './tool-use.ts'

export function readCommand(item: JsonObject, startedAt: number | undefined, entry: Entry): void {
  const { id: key, state, sink } = entry
  if (!key) return
  const launcher = findByHandle(state, handleOf('process', item.process_id))
  const { ts, script } = takeCall(entry, startedAt, launcher)
  const cwd = pathOf(item.cwd, state.cwd ?? '')
  const run = describeCommand(item.command, undefined, cwd)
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
    ...run,
    exitCode: status === 'done' ? exitCode : undefined,
    output: printed || undefined,
    script: script && scriptId(entry, script),
  })
  if (maySwitch(entry, run?.command, cwd)) readSwitch(entry, printed)
  if (sink.detail && !isOwnCommand(run?.command ?? '')) showDetail(entry, 'output', printed, { id: key, ts })
  if (script) script.quiet = true
  if (launcher?.parts) endCall(entry, launcher, { status: 'done' })
}

function commandStatus(item: JsonObject, printed: string): CallStatus {
  if (item.status === 'declined') return 'denied'
  const neverStarted =
    asInteger(item.exit_code) === -1 && !item.process_id && /^(?:Failed to create|execution error)/.test(printed)
  return neverStarted ? 'failed' : 'done'
}

export function readChanges(item: JsonObject, startedAt: number | undefined, entry: Entry): void {
  const { id: key, state, sink } = entry
  if (!key) return
  const paths: string[] = []
  const removed: string[] = []
  const patches: FilePatch[] = []
  const { ts, script } = takeCall(entry, startedAt)
  const changes = Object.entries(asObject(item.changes)).sort(([a], [b]) => (a < b ? -1 : 1))
  for (const [name, change] of changes) {
    const { type, move_path } = asObject(change)
    const path = pathOf(name, state.cwd ?? '')
    const target = pathOf(move_path, state.cwd ?? '')
    const moved = Boolean(move_path) && target !== path
    paths.push(...(moved ? [path, target] : [path]))
    if (moved || type === 'delete') removed.push(path)
    patches.push(filePatch(moved ? target : path, hunksOf(asObject(change))))
  }
  const status =
    item.status === 'declined' ? 'denied' : (item.success ?? item.status === 'completed') ? 'done' : 'failed'
  sink.emit({
    kind: 'edit',
    key,
    ts,
    late: true,
    status,
    endedAt: state.ts,
    paths,
    removed: removed.length > 0 ? removed : undefined,
    partial: status === 'failed' || undefined,
    rewrite: changes.some(([, change]) => asObject(change).type === 'add') || undefined,
    patches: patches.length > 0 ? patches : undefined,
    script: script && scriptId(entry, script),
  })
}

function hunksOf({ type, content, unified_diff }: JsonObject): string {
  const [text = '', diff = ''] = [content, unified_diff].map(asString)
  if (type === 'add') return diffHunks('', text, { numbered: true })
  if (type === 'delete') return diffHunks(text, '', { numbered: true })
  return diff.slice(Math.max(0, diff.search(/^@@/m))).replace(/\n$/, '')
}

export function readMcpCall(item: JsonObject, startedAt: number | undefined, entry: Entry): void {
  const { id: key, state, sink } = entry
  if (!key) return
  const { ts, script } = takeCall(entry, startedAt)
  if (script) script.quiet = true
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

/** When the call began, and the script that made it. The item tells the output, so the model's result is not needed. */
function takeCall(
  { id, ts, state }: Entry,
  startedAt: number | undefined,
  launcher?: Call,
): { ts: number; script?: Call } {
  const call = closeCall(state, id)
  if (call) return { ts: call.ts }
  const scripts = state.calls.filter(({ parts }) => parts)
  const script = launcher?.parts ? launcher : (scripts.find(({ handle }) => !handle) ?? scripts.at(-1))
  return { ts: startedAt ?? ts, script }
}
