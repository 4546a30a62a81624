// Most bytes of a session are files that were read and the middle of outputs, and no envelope needs them.
import { type JsonObject, parseObject } from '@agent-sync/contract'
import { withoutMiddle } from '@agent-sync/contract/parser'

/** A shorter line is parsed as quickly as it is skimmed. */
const MIN_BYTES = 2000
const HEAD_BYTES = 1000
const TAIL_BYTES = 100
const RESULT =
  /^(\{"type":"message",(?:"\w+":"[^"\\]*",)+"message":\{"role":"toolResult","toolCallId":"[ -~]*?","toolName":"(read|bash)"),"content":\[/
const RESULT_END = /[\]}](,"isError":(?:true|false),(?:"\w+":\d+,?)+\}\})$/
/** Inside a JSON string every quote is escaped, so output cannot imitate these bytes. */
const CONTENT_END = Buffer.from('"}],"')

/** A short record that means the same as the line, from a few of its bytes. Undefined when it must be parsed. */
export function skim(line: Buffer): JsonObject | undefined {
  if (line.length < MIN_BYTES) return undefined
  const [head, opening, tool] = RESULT.exec(line.toString('latin1', 0, HEAD_BYTES)) ?? []
  const ending = head && RESULT_END.exec(line.toString('latin1', line.length - TAIL_BYTES))?.[1]
  if (!ending) return undefined
  if (tool === 'read') return ending.includes('true') ? undefined : parseObject(opening + ending)

  const end = line.indexOf(CONTENT_END, head.length)
  if (end === -1) return undefined
  return parseObject(`${opening},"content":[${withoutMiddle(line.subarray(head.length, end))}"}]${ending}`)
}
