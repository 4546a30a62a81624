// What the program tells its model of a command, in a result or a hook.
import { asObject, asString, withoutOwnText } from '@agent-sync/contract'
import { asInteger, type CallOutcome } from '@agent-sync/contract/parser'

const BACKGROUND =
  /^(?:(?:Background shell|Monitor) started\.\r?\nid: (\w+)|Foreground command "[^]*" (?:was moved to the|promoted to) background as (bg_\w+))/
const OLD_BACKGROUND = /^Background command started\./
const OUTPUT_START = /(?:^|\n)Directory: .*\nOutput(?: \(stdout and stderr combined\))?: /
const OUTPUT_END = /\n(?:Execution )?Error: [^\n]*\nExit Code: (\S+)\nSignal: /g
const BROKEN_OFF =
  /(?:^|\n)Command (?:timed out after \d+ms|was cancelled by user) before it could complete\. (?:Below is the output.*\n([^]*))?/

/** Undefined for a text that does not show that the command ran. */
export function readReport(text: string, resultDisplay?: unknown): CallOutcome | undefined {
  const [background, started, promoted] = BACKGROUND.exec(text) ?? OLD_BACKGROUND.exec(text) ?? []
  if (background) return { status: 'running', handle: started ?? promoted }
  // A large display is compressed, and a sub-agent's file has none.
  const { type, exitCode, output } = asObject(resultDisplay)
  if (type === 'shell_result') return { status: 'done', exitCode: asInteger(exitCode), output: asString(output) }

  // The last of them, since a command can print the same lines.
  const end = [...text.matchAll(OUTPUT_END)].at(-1)
  if (!end) {
    const [brokenOff, printed] = BROKEN_OFF.exec(withoutOwnText(text)) ?? []
    return brokenOff ? { status: 'done', output: printed?.trim() } : undefined
  }
  const start = OUTPUT_START.exec(text)
  const printed = text.slice(start ? start.index + start[0].length : 0, end.index)
  return { status: 'done', exitCode: asInteger(end[1]), output: printed === '(empty)' ? '' : printed }
}
