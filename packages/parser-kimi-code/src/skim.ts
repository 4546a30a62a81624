// Most bytes of a log are schemas, reminders, files that were read and the middle of outputs. No envelope needs them.
import { type JsonObject, parseObject } from '@agent-sync/contract'
import { findCall, withoutMiddle } from '@agent-sync/contract/parser'
import type { State } from './session.ts'

const HEAD_BYTES = 400
const MIN_RESULT_BYTES = 2000
const TYPE = /^\{"type":"([\w.]+)"/
const TYPED_COMMAND = Buffer.from('"shell_command"')
const RESULT = /"event":\{"type":"tool\.result",(?:"\w+":"[^"\\]*",)*?"toolCallId":"([^"\\]+)","result":\{"output":"/
/** Inside a JSON string every quote is escaped, so output cannot imitate what follows it. */
const AFTER_OUTPUT = /[^\\]("(?:,"\w+":(?:[\w.]+|"(?:[^"\\]|\\.)*"))*\}\},"time":\d+\})$/
const TAIL_BYTES = 600

/** A short record that means the same as the line, from a few of its bytes. Undefined when it must be parsed. */
export function skim(line: Buffer, state: State, isIgnored: (type: string) => boolean): JsonObject | undefined {
  const head = line.toString('latin1', 0, HEAD_BYTES)
  const type = TYPE.exec(head)?.[1]
  if (!type) return undefined
  if (isIgnored(type) || (type === 'context.append_message' && !line.includes(TYPED_COMMAND))) return { type }

  const result = line.length > MIN_RESULT_BYTES && RESULT.exec(head)
  const kind = result && findCall(state, result[1])?.kind
  if (!result || (kind !== 'read' && kind !== 'command')) return undefined
  const ending = AFTER_OUTPUT.exec(line.toString('latin1', line.length - TAIL_BYTES))?.[1]
  if (!ending || ending.includes('"isError":true')) return undefined
  const [from, to] = [result.index + result[0].length, line.length - ending.length]
  return parseObject(kind === 'read' ? line.toString('utf8', 0, from) + ending : withoutMiddle(line, from, to))
}
