import { asArray, asObject, asString, type JsonObject } from '@agent-sync/contract'
import { emitAnswer, emitPrompt, endTurn, type Entry, readTaskNotifications, textOf } from '@agent-sync/contract/parser'
import { typedText } from './prompt.ts'
import type { State } from './session.ts'

const MAX_UNDONE_TURNS = 50
const SLASH_COMMAND = /^\/[\w:-]+(?:\s|$)/

export function readMessage(record: JsonObject, entry: Entry<State>): void {
  const data = asObject(record.providerData)
  // Summaries quote earlier prompts and what hooks said.
  if (data.isCompactInternal || data.agent === 'compact') return
  if (record.role === 'user' && !asArray(record.content).some(isExpandedCommand))
    readUserMessage(textOf(record.content), data, entry)
  else if (record.role === 'assistant') readAssistantMessage(record, data, entry)
}

/** The person edited an earlier prompt and sent it again. The abandoned turns stay in the file. */
export function readResend(record: JsonObject, { id, ts, state, sink }: Entry<State>): void {
  const edited = record.editedUserItemId ?? asObject(record.providerData).editedUserItemId
  const index = state.prompts.findLastIndex((prompt) => prompt === edited)
  if (index === -1) return
  const turns = state.prompts.splice(index).length
  sink.emit({ key: `undo:${id}`, kind: 'turn', ts, phase: 'undone', undo: { turns } })
}

/** A slash command is stored as the prompt that it stands for, with what was typed beside it. */
function isExpandedCommand(block: unknown): boolean {
  return SLASH_COMMAND.test(asString(asObject(asObject(block).providerData).content) ?? '')
}

function readUserMessage(message: string, data: JsonObject, entry: Entry<State>): void {
  const text = typedText(message)
  if (text.startsWith('<task-notification>')) return readTaskNotifications(entry, text)
  if (data.isMeta) return readTaskNotifications(entry, message)
  if (!text || data.skipRun) return

  const { prompts } = entry.state
  if (!prompts.includes(entry.id) && prompts.push(entry.id) > MAX_UNDONE_TURNS) prompts.shift()
  emitPrompt(entry, text)
}

function readAssistantMessage(record: JsonObject, data: JsonObject, entry: Entry<State>): void {
  const text = textOf(record.content)
  if (data.error || (data.skipRun && record.status === 'incomplete')) {
    const reason = asString(asObject(data.error).message) ?? text
    return reason.startsWith('Interrupted by user') ? endTurn(entry, 'aborted') : endTurn(entry, 'failed', reason)
  }
  if (data.skipRun || (record.status ?? 'completed') !== 'completed') return

  const final = endsResponse(record, data)
  emitAnswer(entry, text, final)
  if (final) endTurn(entry, 'completed')
}

/** A response's usage is on its last record, so a message that has it is followed by no call. */
function endsResponse(record: JsonObject, data: JsonObject): boolean | undefined {
  const lastAttempt = asObject(asArray(asObject(data.rawUsage).model_calls).at(-1))
  // The host asks for the rest of a response that hit the output limit.
  if (lastAttempt.finish_reason === 'length') return false
  if (data.usage ?? data.rawUsage ?? asObject(record.message).usage) return true
  return data.messageId === undefined ? undefined : false
}
