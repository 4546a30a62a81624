// A result's own status says little: it is "completed" after any exit code, and in old releases after an error too.
import { asObject, asString, type JsonObject } from '@agent-sync/contract'
import { asInteger, type CallOutcome, type OpenCall } from '@agent-sync/contract/parser'

interface Result {
  name: unknown
  status: unknown
  /** Without reminders. */
  text: string
  /** The record's `toolResult`. */
  result: JsonObject
}

const ERROR = /^(?:An error occurred while running|<tool_use_error>|Command rejected: )/
const REFUSAL =
  /hook blocked this tool call|PermissionDeniedError|Permission to use |denied by|[Uu]ser (?:rejected|denied)/
const BACKGROUND = /^(?:Status: Running in background with task_id|(?:\S+ )?Moved to background with ID): ([\w-]+)/m
const EXIT_LINE = /^Exit Code: (-?\d{1,10}|\(none\))/
/** PowerShell writes no exit line on success, so only one at the very end is the host's. */
const POWERSHELL_TRAILER = /^.*(?:\r?\n(?:Signal|Wall Time): .*)*$/

export function outcomeOf(call: OpenCall, result: Result): CallOutcome {
  if (call.kind === 'command') return commandOutcome(result)
  const { text } = result
  const failed = isError(result) || (call.kind === 'edit' && (!text.startsWith('Successfully') || result.result.error))
  if (!failed) return { status: 'done' }
  return { status: REFUSAL.test(text.slice(0, 300)) ? 'denied' : 'failed' }
}

function isError({ status = 'completed', text }: Result): boolean {
  return status !== 'completed' || ERROR.test(text)
}

function commandOutcome(found: Result): CallOutcome {
  const { name, text, result } = found
  const response = asObject(result.rawResponse)
  const hasExited = 'exitCode' in response
  // Checked before the text is searched, since a hook's refusal may quote another run.
  if (!hasExited && (isError(found) || text.startsWith('Error: '))) return { status: 'denied' }

  const exitAt = exitLineAt(text, name === 'PowerShell')
  const taskId = asString(asObject(result.backgroundTask).taskId) ?? (exitAt === -1 ? BACKGROUND.exec(text)?.[1] : '')
  if (taskId) return { status: 'running', handle: taskId }

  const exitCode = hasExited ? asInteger(response.exitCode) : statedExitCode(found, exitAt)
  const wasKilled = hasExited ? response.exitCode === null : exitAt !== -1 && exitCode === undefined
  const output = printed(exitAt === -1 ? text : text.slice(0, exitAt))
  return { status: wasKilled ? 'failed' : 'done', exitCode, output }
}

/** The last exit line, since output can imitate one. */
function exitLineAt(text: string, isPowerShell: boolean): number {
  const at = text.lastIndexOf('\nExit Code: ') + 1
  const rest = text.slice(at, at + 1000)
  return EXIT_LINE.test(rest) && (!isPowerShell || POWERSHELL_TRAILER.test(rest)) ? at : -1
}

function statedExitCode({ name, text }: Result, exitAt: number): number | undefined {
  if (exitAt !== -1) return asInteger(EXIT_LINE.exec(text.slice(exitAt))![1])
  return name === 'PowerShell' && !text.startsWith('<persisted-output>') ? 0 : undefined
}

/** Both streams, without the command's echo and the labels. */
function printed(text: string): string {
  // Of a long output, keep the line that names its file: the preview is only its start.
  if (text.startsWith('<persisted-output>')) return text.split('\n', 2)[1] ?? ''
  const streams = text.startsWith('Command: ') ? text.slice(text.indexOf('\nStdout: ') + 1) : text
  return streams.replace(/^Std(?:out|err): (?:\(empty\)$\n?)?/gm, '').trim()
}
