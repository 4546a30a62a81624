// What DSH's tools touch, and how their calls end. No I/O.
import { asNumber, asObject, asString, type Draft, type JsonObject, resolvePath } from '@agent-sync/contract'
import { type CallDraft, describeToolCall, textOf } from '@agent-sync/contract/parser'
import type { Job, ToolResult } from './dsh.ts'
import { isPartlyApplied, patchedFiles, PERSISTENT_EXIT } from './releases.ts'

export type Call = Extract<Draft, { kind: 'command' | 'edit' | 'read' | 'tool' }>
export type Command = Extract<Call, { kind: 'command' }>
type Outcome = Partial<Pick<Command, 'status' | 'exitCode' | 'output'>>

/** These take the same arguments as the tools that `describeToolCall` knows under other names. */
const USUAL_NAMES = new Map([
  ['bash', 'Bash'],
  ['pwsh', 'PowerShell'],
  ['write', 'Write'],
  ['edit', 'Edit'],
  ['read', 'Read'],
  ['read_image', 'Read'],
  ['grep', 'Grep'],
])
const PERSISTENT_NO_EXIT = /^Your command timed out|(?<=^|\n)\[shell (?:exited|killed by signal: \w+)\]/
const JOB_EXIT = /^exit code: (-?\d+)/

/** Undefined for our own tools, and for todos, which the session's log tells of. */
export function describeCall(
  name: string,
  args: unknown,
  cwd: string,
): Exclude<CallDraft, { kind: 'plan' }> | undefined {
  if (name === 'todo_write') return undefined
  const input = asObject(args)
  const patched = patchedFiles(name, input, cwd)
  if (patched) return { kind: 'edit', status: 'running', cwd, ...patched }

  const call = describeToolCall({ name: usualName(name, input), input, cwd })
  switch (call?.kind) {
    case 'command':
      return { ...call, cwd: resolvePath(cwd, asString(input.workdir) ?? '.') }
    case 'tool':
      return { ...call, name, script: name === 'run_code' || undefined }
    case 'plan':
      return undefined
    default:
      return call
  }
}

/** To DSH, a command that exits with an error code or times out is no failed call. */
export function endCall(call: Call, { isError, value, error }: ToolResult, endedAt: number): Call {
  if (isError) return { ...call, status: 'failed', endedAt, ...(call.kind === 'command' && { output: error?.message }) }
  if (call.kind === 'command') return { ...call, status: 'done', endedAt, ...outcomeOf(value) }
  if (call.kind === 'edit' && isPartlyApplied(value)) return { ...call, status: 'failed', endedAt, partial: true }
  return { ...call, status: 'done', endedAt }
}

/** A job that was killed has no exit code, and must not look as if it might still run. */
export function endJob(call: Command, detail: Job['detail'], endedAt: number): Command {
  const exitCode = JOB_EXIT.exec(detail ?? '')?.[1]
  if (exitCode === undefined) return { ...call, status: 'failed', endedAt }
  return { ...call, status: 'done', endedAt, exitCode: Number(exitCode) }
}

function usualName(name: string, input: JsonObject): string {
  if (name === 'str_replace_editor') return input.command === 'view' ? 'Read' : 'Edit'
  return USUAL_NAMES.get(name) ?? name
}

function outcomeOf(value: unknown): Outcome {
  if (typeof value === 'string') return persistentOutcome(value)
  const { exitCode, stdout, stderr, timedOut } = asObject(value)
  const output = textOf([stdout, stderr])
  return timedOut || exitCode === null ? { status: 'failed', output } : { exitCode: asNumber(exitCode), output }
}

/** The `minimal` preset's shell gives only text. */
function persistentOutcome(output: string): Outcome {
  const stated = PERSISTENT_EXIT.exec(output)?.[1]
  if (stated === undefined && PERSISTENT_NO_EXIT.test(output)) return { status: 'failed', output }
  return { exitCode: Number(stated ?? 0), output }
}
