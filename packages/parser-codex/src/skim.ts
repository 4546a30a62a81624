// Most of a rollout is tool output and bookkeeping. A line that begins as Codex writes it is skipped or
// abridged on its bytes; any other is parsed whole. Both ways give the same envelopes.
import { type JsonObject, parseObject } from '@agent-sync/contract'
import { matchAt } from '@agent-sync/contract/internal'
import { findCall, withoutMiddle } from '@agent-sync/contract/parser'
import { isIgnored, isIgnoredItem } from './ignored.ts'
import type { State } from './state.ts'

const HEAD_BYTES = 640
const HEAD = /^\{"timestamp":"([^"\\]*)",(?:"ordinal":\d+,)?"type":"(\w+)","payload":\{(?:"type":"(\w+)")?/
const ITEM = /,"thread_id":"[\w-]*","turn_id":"[\w-]*","item":\{"type":"(\w+)"/y
const TOKENS = /,"info":\{"total_token_usage":\{"input_tokens":(\d+),[\w":,]*?"output_tokens":(\d+),/y
const RESULT = /(?:,"id":"[\w-]*")?,"call_id":"([\w-]+)","output":(?:\[\{"type":"input_text","text":)?/y
const SCRIPT_SUCCESS = '"Script completed\\n'

// A quote inside a JSON string has a backslash before it, so these can only be keys.
const OUTPUT_KEY = Buffer.from(',"aggregated_output":"')
const EXIT_KEY = Buffer.from('","exit_code":')
const ITEM_TAIL_BYTES = 256
const HISTORY_KEY = Buffer.from('","replacement_history":')

/** The record, without what no envelope needs. Undefined when the line must be parsed. */
export function skim(line: Buffer, state: State, deep: boolean): JsonObject | undefined {
  const head = line.toString('latin1', 0, HEAD_BYTES)
  const [opening, timestamp, type, subtype] = HEAD.exec(head) ?? []
  if (!opening) return undefined
  const from = opening.length
  const short = (fields: object = {}) => ({ timestamp, type, payload: { type: subtype, ...fields } })
  if (isIgnored(type, subtype)) return short()
  if (type === 'compacted') return head.startsWith('"message":', from) ? withoutHistory(line) : undefined
  if (deep) return undefined

  const itemType = subtype === 'item_completed' ? matchAt(ITEM, head, from)?.[1] : undefined
  if (isIgnoredItem(itemType)) return short({ item: { type: itemType } })
  if (itemType === 'CommandExecution') return withShortOutput(line)
  // Reasoning gives no envelope, but its turn can tell where a fork's copy ends.
  if ((itemType === 'Reasoning' || subtype === 'agent_reasoning') && state.copying === undefined)
    return short({ type: 'agent_reasoning' })

  const tokens = subtype === 'token_count' && matchAt(TOKENS, head, from)
  if (tokens)
    return short({ info: { total_token_usage: { input_tokens: Number(tokens[1]), output_tokens: Number(tokens[2]) } } })

  const callId = subtype?.endsWith('_call_output') && matchAt(RESULT, head, from)?.[1]
  if (!callId) return undefined
  const call = findCall(state, callId)
  if (call && !call.parts) return call.asks ? undefined : parseObject(withoutMiddle(line, RESULT.lastIndex))
  const hasEnded = head.startsWith(SCRIPT_SUCCESS, RESULT.lastIndex) && !head.includes('\\"session_id\\"', from)
  return call && !hasEnded ? undefined : short({ call_id: callId, output: 'Script completed\nOutput:\n' })
}

/** A command's item with only the ends of what it printed. */
function withShortOutput(line: Buffer): JsonObject | undefined {
  const to = line.indexOf(EXIT_KEY, Math.max(0, line.length - ITEM_TAIL_BYTES))
  const from = to === -1 ? -1 : line.indexOf(OUTPUT_KEY)
  return from === -1 || from > to ? undefined : parseObject(withoutMiddle(line, from, to))
}

/** A compaction repeats the conversation after its summary. */
function withoutHistory(line: Buffer): JsonObject | undefined {
  const to = line.indexOf(HISTORY_KEY)
  return to === -1 ? undefined : parseObject(`${line.toString('utf8', 0, to)}"}}`)
}
