// Most bytes of a session are bookkeeping, files and the middle of outputs, and no envelope needs them.
import { type JsonObject, parseObject } from '@agent-sync/contract'
import { findCall, type CallState, withoutMiddle } from '@agent-sync/contract/parser'

const HEAD_BYTES = 640
const STAMP_BYTES = 100
const QUOTE = 0x22

/** The type or the attachment, after any plain members. */
const OPENING = /^\{(?:"\w+":(?:"[^"\\]*"|\w+),)*?(?:"type":"([\w-]+)",|"attachment":\{"type":"(\w+)")/
/** A failed call's result has its keys in another order. */
const RESULT = /^"message":\{"role":"user","content":\[\{"tool_use_id":"([\w-]+)","type":"tool_result","content":"/
const MESSAGE_END = Buffer.from('}]},"uuid":"')
const STAMP = /^(?:"|"is_error":false)\}\]\},"uuid":"[\w-]+","timestamp":"([^"]+)"/
/** A second result in the same message. Its first byte is rare in output, which makes the search quick. */
const NEXT_BLOCK = Buffer.from('},{"')
const OLD_FILE = Buffer.from('"originalFile":"')
const HUNKS = Buffer.from('","structuredPatch":')
const STREAMS_END = Buffer.from('"interrupted":')
const COMMAND_NOTES = /"(?:backgroundTaskId|returnCodeInterpretation)":|"interrupted":true/

/** A short record that means the same as the line, from a few of its bytes. Undefined when it must be parsed. */
export function skim(line: Buffer, state: CallState, ignored: ReadonlySet<unknown>): JsonObject | undefined {
  const head = line.toString('latin1', 0, HEAD_BYTES)
  const [opening, type, attachment] = OPENING.exec(head) ?? []
  if (!opening) return undefined
  if (attachment) return attachment === 'queued_command' ? undefined : { type: 'attachment' }
  if (ignored.has(type)) return { type }

  const [resultOpening, id] = (type === 'user' && RESULT.exec(head.slice(opening.length))) || []
  const call = resultOpening && findCall(state, id)
  if (!call || call.about || call.asks || call.kind === 'plan' || call.kind === 'unlisted') return undefined
  if (call.kind === 'edit') return withoutOldFile(line)

  // Inside a JSON string every quote is escaped, so output cannot imitate the bytes that end it.
  const from = opening.length + resultOpening.length
  const end = line.indexOf(MESSAGE_END, from)
  if (end === -1 || line.subarray(from, end).includes(NEXT_BLOCK)) return undefined
  const stampAt = line[end - 1] === QUOTE ? end - 1 : end - '"is_error":false'.length
  const timestamp = STAMP.exec(line.toString('latin1', stampAt, end + STAMP_BYTES))?.[1]
  if (!timestamp || (call.kind === 'command' && !exitsCleanly(line, end))) return undefined
  const block = { type: 'tool_result', tool_use_id: id }
  if (call.kind !== 'command') return { type, timestamp, message: { content: [block] } }

  const printed = parseObject(`{"content":"${withoutMiddle(line.subarray(from, end))}}`)
  return printed && { type, timestamp, message: { content: [{ ...block, ...printed }] }, toolUseResult: { stdout: '' } }
}

/** An edit's result holds the whole file as it was, just before the hunks. */
function withoutOldFile(line: Buffer): JsonObject | undefined {
  const from = line.indexOf(OLD_FILE)
  const to = from === -1 ? -1 : line.lastIndexOf(HUNKS)
  return to < from || to === -1
    ? undefined
    : parseObject(line.toString('utf8', 0, from + OLD_FILE.length) + line.toString('utf8', to))
}

/** What changes a command's outcome is written after its two streams. */
function exitsCleanly(line: Buffer, messageEnd: number): boolean {
  const notesAt = line.lastIndexOf(STREAMS_END)
  return notesAt > messageEnd && !COMMAND_NOTES.test(line.toString('latin1', notesAt))
}
