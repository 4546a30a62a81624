// How a call ended, from a result or a hook. Only the text that the model is given has a command's exit code.
import type { CallOutcome, OpenCall } from '@agent-sync/contract/parser'

interface Result {
  text: string
  isError: boolean
  /** Newer releases time each call that they have begun. */
  isTimed?: boolean
}

const REFUSAL = /^(?:<agent-sync>|Tool "[^"\n]*" (?:was not run|was denied|not found)|Invalid args for tool)/
const BACKGROUND = /^task_id: (\S+)\n(?:pid|status): [^]{0,2000}?^automatic_notification: true$/m
const FAILURE = /(?:^|\n)Command failed with exit code: (-?\d{1,10})\./g
const BROKEN_OFF =
  /(?:^|\n)(?:Interrupted by user|Session closed|Command killed by timeout .*|The user manually interrupted .*|Tool execution was interrupted.*)$/
/** Opens the two ends of an output that the program has moved to a file. */
const MOVED = /^Tool output exceeded \d+ characters[^]{0,2000}?\n\[preview[^\n]*\]\n/
const NO_OUTPUT = /^(?:Command executed successfully\.|Process exited with code -?\d+)$/

export function outcomeOf(kind: OpenCall['kind'], { text, isError, isTimed }: Result): CallOutcome {
  if (isError && !isTimed && REFUSAL.test(text)) return { status: 'denied' }
  if (kind !== 'command') return { status: isError ? 'failed' : 'done' }
  const printed = (end?: number) => text.slice(0, end).replace(MOVED, '').trim().replace(NO_OUTPUT, '')
  if (!isError) {
    const task = BACKGROUND.exec(text)
    return task?.index === 0
      ? { status: 'running', handle: task[1] }
      : { status: 'done', exitCode: 0, output: printed() }
  }

  const brokenOff = BROKEN_OFF.exec(text)
  // The last of them, since a command can print the same line. -1 stands for a signal.
  const failure = brokenOff ? undefined : [...text.matchAll(FAILURE)].at(-1)
  if (!brokenOff && !failure && !isTimed) return { status: 'denied' }
  const exitCode = failure && failure[1] !== '-1' ? Number(failure[1]) : undefined
  return { status: 'done', exitCode, output: printed((brokenOff ?? failure)?.index) }
}
