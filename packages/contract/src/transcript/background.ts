// A background command outlives its call. Its end comes in a notification, or from a tool that looks at it or stops it.
import { emitOutcome, forgetCall } from './calls.ts'
import type { Entry, OpenCall } from './entry.ts'
import { tagContents } from './tags.ts'

const ENDINGS = new Set(['completed', 'failed', 'killed', 'stopped', 'cancelled'])
const SUMMARY_CODE = /exit code:? (-?\d{1,10})\)?\.?$/
const REPORTED_STATUS = /^(?:Status: |<status>)(\w+)/m
const REPORTED_CODE = /^<exit_code>(-?\d{1,10})</m

/** Ends the commands that the `<task-notification>` elements of a message tell of. */
export function readTaskNotifications(entry: Entry, text: string): void {
  for (const notice of tagContents(text, 'task-notification')) {
    const field = (tag: string) => tagContents(notice, tag)[0]?.trim() ?? ''
    const [callId, taskId, status] = [field('tool-use-id'), field('task-id'), field('status')]
    const command = entry.state.calls.find((call) => call.id === callId || call.taskId === taskId)
    if (command?.kind !== 'command' || !ENDINGS.has(status)) continue
    forgetCall(entry.state, command.id)
    emitOutcome(entry, command, { status: 'done', exitCode: exitCodeOf(status, SUMMARY_CODE.exec(field('summary'))) })
  }
}

/** Ends the command that a successful call stopped, or found to have ended. */
export function readTaskReport(entry: Entry, { about }: OpenCall, text: string): void {
  const command = about && entry.state.calls.find((call) => call.taskId === about.taskId)
  if (!command) return
  const status = about.stops ? 'killed' : (REPORTED_STATUS.exec(text)?.[1] ?? '')
  if (!ENDINGS.has(status)) return

  const exitCode = exitCodeOf(status, REPORTED_CODE.exec(text))
  // A failure stays open, since a notification may yet bring its exit code.
  if (status === 'failed' && exitCode === undefined) delete command.taskId
  else forgetCall(entry.state, command.id)
  emitOutcome(entry, command, { status: 'done', exitCode, output: status === 'failed' ? text : undefined })
}

function exitCodeOf(status: string, stated: RegExpExecArray | null): number | undefined {
  if (stated) return Number(stated[1])
  return status === 'completed' ? 0 : undefined
}
