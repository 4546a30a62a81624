import { asArray, asObject, asString, type JsonObject } from '@agent-sync/contract'
import { asCount, countTokens, emitAnswer, endTurn, type Entry, showDetail, textOf } from '@agent-sync/contract/parser'
import { readCall } from './calls.ts'
import { acceptRecord, isAfterCopy, isMainConversation, type State } from './session.ts'

const TURN_ENDINGS = new Set<unknown>(['end_turn', 'stop_sequence', 'refusal'])

export function readAssistant(record: JsonObject, entry: Entry<State>): void {
  const message = asObject(record.message)
  if (message.model === '<synthetic>') {
    // The host wrote it, so a fork's copy of it has no mark of being one.
    if (record.isApiErrorMessage && isAfterCopy(entry)) endTurn(entry, 'failed', textOf(message.content))
    return
  }
  if (!acceptRecord(record, entry)) return
  countResponse(message, entry)
  entry.state.inTurn = (!record.requestRef && !TURN_ENDINGS.has(message.stop_reason)) || undefined

  const blocks = asArray(message.content).map(asObject)
  for (const block of blocks) {
    if (block.type === 'thinking') showDetail(entry, 'reasoning', asString(block.thinking) ?? '')
  }
  const text = textOf(message.content)
  if (text.trim() && isMainConversation(record, entry.state)) {
    const final = message.stop_reason ? TURN_ENDINGS.has(message.stop_reason) : undefined
    emitAnswer(entry, text, final)
    if (final) endTurn(entry, 'completed')
  }
  for (const block of blocks) {
    if (block.type === 'tool_use') readCall(block, record, entry)
  }
}

/** Each block of a response repeats its usage, with the output so far. */
function countResponse(message: JsonObject, entry: Entry<State>): void {
  const usage = asObject(message.usage)
  const id = asString(message.id) ?? entry.id
  const outputTokens = asCount(usage.output_tokens)
  const { response } = entry.state
  entry.state.response = { id, outputTokens }
  if (response?.id === id) return countTokens(entry, 0, Math.max(0, outputTokens - response.outputTokens))

  const cached = asCount(usage.cache_creation_input_tokens) + asCount(usage.cache_read_input_tokens)
  countTokens(entry, asCount(usage.input_tokens) + cached, outputTokens)
}
