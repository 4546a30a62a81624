// Most bytes of a session are reasoning, files and the middle of outputs, and no envelope needs them.
import { type JsonObject, parseObject } from '@agent-sync/contract'
import { withoutMiddle } from '@agent-sync/contract/parser'

const HEAD_BYTES = 400
const TAIL_BYTES = 80

/** The type, after any plain members. On Windows a line may open with `_replacementBatch`. */
const BULKY_TYPE = /^\{(?:"\w+":(?:"[^"\\]*"|\d+),)*?"type":"(function_call_result|reasoning|file-history-snapshot)",/
const PLAIN_RESULT =
  /"name":"(Bash|Read|Grep|Glob|WebFetch|WebSearch)","callId":"([\w.:-]+)","status":"completed","output":\{"type":"text","text":"([^"\\]{0,40})/
const TIMESTAMP = /"timestamp":(\d{1,16}),/
/** These records end in a string member, so a line that is cut after a brace in some output does not pass. */
const RECORD_END = /[^\\]"\}\}?$/
const OUTPUT_END = Buffer.from('"},"providerData":')
const CLEAN_EXIT = /[^\\](?:\\n)+Exit Code: 0\\nSignal: \(none\)(?:\\nWall Time: [^"\\]*)?$/

/** A short record that means the same as the line, from its ends alone. Undefined when the line must be parsed. */
export function skim(line: Buffer): JsonObject | undefined {
  const head = line.toString('latin1', 0, HEAD_BYTES)
  const [opening, type] = BULKY_TYPE.exec(head) ?? []
  const time = opening && TIMESTAMP.exec(opening)
  if (!time || !RECORD_END.test(line.toString('latin1', line.length - 4))) return undefined
  const timestamp = Number(time[1])
  if (type !== 'function_call_result') return { type, timestamp }

  const result = PLAIN_RESULT.exec(head)
  if (!result) return undefined
  const [matched, name, callId, text = ''] = result
  const output = name === 'Bash' ? cleanOutput(line, result.index + matched.length - text.length) : text
  return output === undefined ? undefined : { type, timestamp, name, callId, status: 'completed', output }
}

/** The result of a command that exited with 0. In a JSON string every quote is escaped, so none can imitate its end. */
function cleanOutput(line: Buffer, from: number): unknown {
  const end = line.toString('latin1', from, from + 8) === 'Stdout: ' ? line.indexOf(OUTPUT_END) : -1
  if (end === -1 || !CLEAN_EXIT.test(line.toString('latin1', end - TAIL_BYTES, end))) return undefined
  return parseObject(`{"text":"${withoutMiddle(line.subarray(from, end))}"}`)
}
