// A result is text for the model. Only its header is trusted: a program can print the same words.
import { asObject, asString, parseObject } from '@agent-sync/contract'
import { asInteger } from '@agent-sync/contract/parser'
import { handleOf } from './state.ts'

export interface Outcome {
  /**
   * `exited`: it ran to an end. `running`: it goes on under `handle`. `stopped`: it was cut short.
   * `denied`: a hook or the person refused it. `error`: Codex or the script refused it. `other`: free text.
   */
  end: 'exited' | 'running' | 'stopped' | 'denied' | 'error' | 'other'
  exitCode?: number
  handle?: string
  /** What follows the header. */
  body: string
}

const HEADER = /^(?:Chunk ID: |Exit code: |Wall time|Script )(?:.*\n){1,6}?Output:\n?/
const MAX_HEADER_CHARS = 400
const EXIT_CODE = /^(?:Exit code: |Process exited with code )(-?\d+)$/m
const PROCESS = /^Process running with session ID (\d+)$/m
const CELL = /^Script running with cell ID (\d+)/
const DENIED =
  /^(?:[\w ]{1,20} blocked by PreToolUse hook|(?:exec command|patch) rejected|[^\n]{0,300}rejected by user|user cancelled)/
const STOPPED =
  /^(?:(?:Wall time.*\n)?aborted\b|failed in sandbox|execution error: Sandbox|command timed out|Script terminated)/
const ERROR = /^(?:Script failed|unsupported (?:custom tool )?call|failed to parse function|unable to |tool call error)/

export function outcomeOf(text: string): Outcome {
  const json = text.startsWith('{"output":') ? parseObject(text) : undefined
  if (json?.metadata) return exited(asObject(json.metadata).exit_code, asString(json.output) ?? '')

  const opening = text.slice(0, MAX_HEADER_CHARS)
  const header = HEADER.exec(opening)?.[0] ?? ''
  const body = text.slice(header.length)
  const code = EXIT_CODE.exec(header)?.[1]
  if (code !== undefined) return exited(code, body)
  const handle = handleOf('process', PROCESS.exec(header)?.[1]) ?? handleOf('cell', CELL.exec(header)?.[1])
  if (handle) return { end: 'running', handle, body }
  if (header.startsWith('Script completed')) return { end: 'exited', body }
  if (STOPPED.test(opening)) return { end: 'stopped', body }
  if (ERROR.test(opening)) return { end: 'error', body }
  return { end: !header && DENIED.test(opening) ? 'denied' : 'other', body }
}

function exited(code: unknown, body: string): Outcome {
  return { end: 'exited', exitCode: knownExitCode(code), body }
}

/** Codex writes -1 for a process that it killed or could not start. */
export function knownExitCode(code: unknown): number | undefined {
  return asInteger(code) === -1 ? undefined : asInteger(code)
}
