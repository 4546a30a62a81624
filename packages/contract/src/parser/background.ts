// A background command outlives its call. Its end comes in a notification, or from a tool that looks at it or stops it.
import { asString } from '../json.ts'
import { endCall } from './calls.ts'
import { type Entry, findByHandle, findCall, type OpenCall, openCall } from './open-calls.ts'
import { tagContents } from './tags.ts'
import type { ToolCall } from './tools.ts'

const TASK_READERS = new Set(['TaskOutput', 'BashOutput'])
const TASK_STOPPERS = new Set(['TaskStop', 'KillShell', 'KillBash'])
const ENDINGS = new Set(['completed', 'failed', 'killed', 'stopped', 'cancelled'])
const SUMMARY_CODE = /exit code:? (-?\d{1,10})\)?\.?$/
const NOTICE_CODE = /^<exit-code>(-?\d{1,10})</m
const REPORTED_STATUS = /^(?:Status: |<status>)(\w+)/m
const REPORTED_CODE = /^<exit_code>(-?\d{1,10})</m

/** Notes which background command a call looks at or stops. */
export function noteTask(call: OpenCall, { name, input }: ToolCall): void {
  if (TASK_STOPPERS.has(name)) call.stops = true
  if (call.stops || TASK_READERS.has(name)) call.about = asString(input.task_id ?? input.shell_id ?? input.bash_id)
}

/** Ends the commands that the `<task-notification>` elements of a message tell of. */
export function readTaskNotifications(entry: Entry, text: string): void {
  for (const notice of tagContents(text, 'task-notification')) {
    const field = (tag: string) => tagContents(notice, tag)[0]?.trim() ?? ''
    const status = field('status')
    const command = findCall(entry.state, field('tool-use-id')) ?? findByHandle(entry.state, field('task-id'))
    if (command?.kind !== 'command' || !ENDINGS.has(status)) continue
    const stated = SUMMARY_CODE.exec(field('summary')) ?? NOTICE_CODE.exec(notice)
    // A monitor that is killed for its silence has `completed` too.
    const exitCode = field('kind') === 'monitor' ? undefined : exitCodeOf(status, stated)
    endCall(entry, command, { status: 'done', exitCode })
  }
}

/** Ends the command that a successful call stopped, or found to have ended. */
export function readTaskReport(entry: Entry, { about, stops }: OpenCall, text: string): void {
  const command = findByHandle(entry.state, about)
  if (!command) return
  const status = stops ? 'killed' : (REPORTED_STATUS.exec(text)?.[1] ?? '')
  if (!ENDINGS.has(status)) return

  const exitCode = exitCodeOf(status, REPORTED_CODE.exec(text))
  endCall(entry, command, {
    status: 'done',
    exitCode,
    output: stops ? undefined : (tagContents(text, 'output')[0] ?? text).trim(),
  })
  // A failure stays open, since a notification may yet bring its exit code.
  if (status === 'failed' && exitCode === undefined) openCall(entry.state, { ...command, handle: undefined })
}

function exitCodeOf(status: string, stated: RegExpExecArray | null): number | undefined {
  if (stated) return Number(stated[1])
  return status === 'completed' ? 0 : undefined
}
