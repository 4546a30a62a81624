// Most bytes of a session are bookkeeping and files that were read, and no envelope needs them.
import { type JsonObject, parseObject } from '@agent-sync/contract'
import { findCall } from '@agent-sync/contract/parser'
import type { State } from './session.ts'

const HEAD_BYTES = 1000
const PLAIN_MEMBERS = String.raw`(?:"\w+":(?:"(?:[^"\\]|\\.)*"|\w+),)*?`
const SYSTEM = new RegExp(String.raw`^\{${PLAIN_MEMBERS}"type":"system",${PLAIN_MEMBERS}"subtype":"(\w+)"`)
const RESULT = new RegExp(
  String.raw`^\{${PLAIN_MEMBERS}"message":\{"role":"user","parts":\[\{"functionResponse":\{"id":"([^"\\]+)","name":"\w+","response":\{"output":"`,
)
/** Inside a JSON string every quote is escaped, so output cannot imitate these bytes. */
const OUTPUT_END = Buffer.from('"}}}]},"')

/** A short record that means the same as the line, from a few of its bytes. Undefined when it must be parsed. */
export function skim(line: Buffer, state: State, wanted: ReadonlyMap<unknown, unknown>): JsonObject | undefined {
  if (!state.sessionId) return undefined
  const head = line.toString('latin1', 0, HEAD_BYTES)
  const subtype = SYSTEM.exec(head)?.[1]
  if (subtype) return wanted.has(subtype) ? undefined : { type: 'system', subtype }

  const [opening, id] = (line.length > 2 * HEAD_BYTES && RESULT.exec(head)) || []
  const end = opening && findCall(state, id)?.kind === 'read' ? line.indexOf(OUTPUT_END, opening.length) : -1
  return end === -1 ? undefined : parseObject(line.toString('utf8', 0, opening!.length) + line.toString('utf8', end))
}
