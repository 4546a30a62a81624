import { asArray, asObject, asString, type JsonObject } from '@agent-sync/contract'
import {
  emitAnswer,
  emitPrompt,
  emitSummary,
  endTurn,
  type Entry,
  readPrompt,
  readSlashCommand,
  readTaskNotifications,
  type Said,
  textOf,
  typedCommand,
  undoTurns,
  withoutReminders,
} from '@agent-sync/contract/parser'
import { typedText } from './prompt.ts'
import type { State } from './session.ts'

const MAX_UNDONE_TURNS = 50
const SLASH_COMMAND = /^\/[\w:-]+(?:\s|$)/
/** How the program tells its model of the goal that the person has set. */
const GOAL = /^A session-scoped Stop hook is now active with condition: "([^]*)"\. Briefly acknowledge/

export function readMessage(record: JsonObject, entry: Entry<State>): void {
  const data = asObject(record.providerData)
  if (data.isCompactInternal || data.agent === 'compact') readCompaction(record, entry)
  else if (record.role === 'user') readUserMessage(record, data, entry)
  else if (record.role === 'assistant') readAssistantMessage(record, data, entry)
}

/** Only what a model wrote counts. A `<cb_summary>` is a copy of earlier messages, with what hooks said. */
function readCompaction({ role, content }: JsonObject, entry: Entry<State>): void {
  const text = withoutReminders(textOf(content))
  if (role === 'assistant' || text.startsWith('<conversation_history_summary>')) emitSummary(entry, text)
}

/** The person edited an earlier prompt and sent it again. The abandoned turns stay in the file. */
export function readResend(record: JsonObject, entry: Entry<State>): void {
  const { prompts } = entry.state
  const edited = record.editedUserItemId ?? asObject(record.providerData).editedUserItemId
  const index = prompts.findLastIndex((prompt) => prompt === edited)
  if (index !== -1) undoTurns(entry, prompts.splice(index).length)
}

function readUserMessage({ content }: JsonObject, data: JsonObject, entry: Entry<State>): void {
  const said = saidIn(content, data, entry)
  if (!said) return
  const { prompts } = entry.state
  if (!prompts.includes(entry.id) && prompts.push(entry.id) > MAX_UNDONE_TURNS) prompts.shift()
  emitPrompt(entry, said)
}

function saidIn(content: unknown, data: JsonObject, entry: Entry<State>): Said | undefined {
  const message = textOf(content)
  const goal = GOAL.exec(withoutReminders(message) || message)?.[1]
  if (goal) return { text: goal, via: 'goal' }
  const text = typedText(message)
  if (data.scheduledTaskTrigger && text) return { text, automatic: true }

  const isNotification = text.startsWith('<task-notification>')
  if (isNotification || data.isMeta) readTaskNotifications(entry, isNotification ? text : message)
  if (isNotification || data.isMeta || data.skipRun) return undefined
  const command = asArray(content).map(typedBeside).find(Boolean) ?? typedCommand(withoutReminders(message))
  if (command) return readSlashCommand(command, { expands: true })
  return text ? readPrompt(text) : undefined
}

/** A slash command is stored as the prompt that it stands for, with what was typed beside it. */
function typedBeside(block: unknown): string | undefined {
  const typed = asString(asObject(asObject(block).providerData).content)?.trim()
  return typed && SLASH_COMMAND.test(typed) ? typed : undefined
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
