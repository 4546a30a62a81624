// Most of a rollout is tool output and bookkeeping. A line that begins as Codex writes it is skipped or
// abridged on its bytes; any other is parsed whole. Both ways give the same envelopes.
import { type JsonObject, parseObject } from '@agent-sync/contract'
import { findCall } from '@agent-sync/contract/parser'
import { isIgnored, isIgnoredItem } from './ignored.ts'
import type { State } from './state.ts'

const HEAD_BYTES = 640
const HEAD = /^\{"timestamp":"([^"\\]*)",(?:"ordinal":\d+,)?"type":"(\w+)","payload":\{(?:"type":"(\w+)")?/
const ITEM = /,"thread_id":"[\w-]*","turn_id":"[\w-]*","item":\{"type":"(\w+)"/y
const TOKENS = /,"info":\{"total_token_usage":\{"input_tokens":(\d+),[\w":,]*?"output_tokens":(\d+),/y
const RESULT = /(?:,"id":"[\w-]*")?,"call_id":"([\w-]+)","output":(?:\[\{"type":"input_text","text":)?/y
const SUCCESS =
  /"(Script completed|Exit code: 0|Chunk ID: \w+\\nWall time: [\d.]+ seconds\\nProcess (?:exited with code 0|running with session ID \d+))\\n/y
const FAILURE = /"(?:Chunk ID|Exit code): (?:[\w .:-]+\\n){1,6}?Output:/y
const JSON_SUCCESS = /\\"metadata\\":\{\\"exit_code\\":0,\\"duration_seconds\\":[\d.]+\}\}"\}\}$/
const JSON_SUCCESS_BYTES = 96

// A quote inside a JSON string has a backslash before it, so these can only be keys.
const OUTPUT_KEY = Buffer.from(',"aggregated_output":"')
const EXIT_KEY = Buffer.from('","exit_code":')
const ITEM_TAIL_BYTES = 256
const DIGIT_ZERO = 0x30
const BACKSLASH = 0x5c

/** More than the end of an output that an envelope keeps, even of Chinese text. */
const KEPT_OUTPUT_BYTES = 3600
/** Text after one of these is redacted or dropped only while the mark is in view. */
const OPENING_MARKS = ['-----BEGIN', '<agent-sync>']

/** The record, without what no envelope needs. Null when nothing of it is needed, undefined when it is not JSON. */
export function skim(line: Buffer, state: State, deep: boolean): JsonObject | null | undefined {
  const head = line.toString('latin1', 0, HEAD_BYTES)
  const match = HEAD.exec(head)
  if (!match) return parseObject(line)
  const [{ length: from }, timestamp, type, subtype] = match
  if (isIgnored(type, subtype)) return null
  if (deep) return parseObject(line)

  const itemType = subtype === 'item_completed' ? matchAt(ITEM, head, from)?.[1] : undefined
  if (isIgnoredItem(itemType)) return null
  if (itemType === 'CommandExecution') return parseObject(withoutOutput(line))
  // Reasoning gives no envelope, but its turn can tell where a fork's copy ends.
  if ((itemType === 'Reasoning' || subtype === 'agent_reasoning') && state.copying === undefined)
    return { timestamp, type, payload: { type: 'agent_reasoning' } }

  const tokens = subtype === 'token_count' && matchAt(TOKENS, head, from)
  if (tokens) {
    const total_token_usage = { input_tokens: Number(tokens[1]), output_tokens: Number(tokens[2]) }
    return { timestamp, type, payload: { type: subtype, info: { total_token_usage } } }
  }

  const callId = subtype?.endsWith('_call_output') && matchAt(RESULT, head, from)?.[1]
  if (!callId) return parseObject(line)
  const output = findCall(state, callId) ? successHeader(line, head, RESULT.lastIndex) : ''
  if (output !== undefined) return { timestamp, type, payload: { type: subtype, call_id: callId, output } }
  return parseObject(matchAt(FAILURE, head, RESULT.lastIndex) ? withEndOfOutput(line, FAILURE.lastIndex) : line)
}

/** A command's item without what it printed, or with the end of that if it failed. */
function withoutOutput(line: Buffer): Buffer | string {
  const to = line.indexOf(EXIT_KEY, Math.max(0, line.length - ITEM_TAIL_BYTES))
  const key = to === -1 ? -1 : line.indexOf(OUTPUT_KEY)
  if (key === -1 || key > to) return line
  const from = key + OUTPUT_KEY.length
  return line[to + EXIT_KEY.length] === DIGIT_ZERO ? cutOut(line, from, to) : withEndOfOutput(line, from)
}

/** Drops whole lines of the output that starts at `from`, so that redaction sees what it would have seen. */
function withEndOfOutput(line: Buffer, from: number): Buffer | string {
  const to = line.lastIndexOf('\\n', Math.max(0, line.length - KEPT_OUTPUT_BYTES))
  if (to <= from || line[to - 1] === BACKSLASH || OPENING_MARKS.some((mark) => line.includes(mark))) return line
  return cutOut(line, from, to)
}

function cutOut(line: Buffer, from: number, to: number): string {
  return line.toString('utf8', 0, from) + line.toString('utf8', to)
}

/** A result without what was printed, if its header is all that matters. */
function successHeader(line: Buffer, head: string, from: number): string | undefined {
  if (head.startsWith('"{\\"output\\":', from)) {
    const tail = line.toString('latin1', Math.max(0, line.length - JSON_SUCCESS_BYTES))
    return JSON_SUCCESS.test(tail) ? 'Exit code: 0\nOutput:\n' : undefined
  }
  const header = matchAt(SUCCESS, head, from)?.[1]
  if (header === undefined || head.includes('\\"session_id\\"', from)) return undefined
  return `${header.replaceAll('\\n', '\n')}\nOutput:\n`
}

function matchAt(sticky: RegExp, text: string, index: number): RegExpExecArray | null {
  sticky.lastIndex = index
  return sticky.exec(text)
}
