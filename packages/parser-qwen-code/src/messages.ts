import { asArray, asObject, asString, type JsonObject, withoutOwnText } from '@agent-sync/contract'
import {
  asCount,
  countTokens,
  emitAnswer,
  emitInterjection,
  emitPrompt,
  emitSummary,
  emitUsage,
  endTurn,
  type Entry,
  readPrompt,
  readSlashCommand,
  readTaskNotifications,
  type Said,
  showDetail,
  startTurn,
  tagContents,
  textOf,
  withoutReminders,
  withoutTag,
} from '@agent-sync/contract/parser'
import { partsOf, readCall } from './calls.ts'
import { noteTurn, type State } from './session.ts'

/** What follows is the text of the files that the prompt names with `@`. */
const ATTACHED_FILES = /\n--- Content from referenced files ---[^]*/
const SUMMARY_ADVICE = /\n+Resume the prior task using the summary above\.[^]*/

export function readUser(record: JsonObject, entry: Entry<State>): void {
  const { subtype, provenance = subtype === undefined ? 'real_user' : 'system' } = record
  const message = textOf(partsOf(record))
  const isNotice = subtype === 'notification' && message.includes('<task-notification>')
  if (isNotice) readTaskNotifications(entry, message)
  // A goal's runtime only tells the model to go on.
  if (isNotice || subtype === 'goal_runtime') return startTurn(entry)

  const isSteering = subtype === 'mid_turn_user_message'
  const isTyped = provenance === 'real_user' || isSteering
  const shown = isTyped && asString(asObject(record.systemPayload).displayText)
  const said = saidIn(shown || message)
  if (!said.text) return
  if (isSteering) return emitInterjection(entry, { ...said, via: 'queue' })
  noteTurn(record, entry)
  emitPrompt(entry, isTyped ? said : { ...said, automatic: true })
}

function saidIn(message: string): Said {
  // Older releases add a hook's context with no tag of their own.
  const typed = withoutTag(withoutOwnText(message), 'qwen:user-prompt-submit-context').replace(ATTACHED_FILES, '')
  const text = withoutReminders(typed)
  return readSlashCommand(text, { expands: true }) ?? readPrompt(text)
}

/** A command that expands to a prompt has a `user` record too. A goal has none. */
export function readSlashInvocation(record: JsonObject, entry: Entry<State>): void {
  const { phase, rawCommand } = asObject(record.systemPayload)
  const said = phase === 'invocation' && readSlashCommand(asString(rawCommand) ?? '', { expands: false })
  if (!said || said.via !== 'goal') return
  noteTurn(record, entry)
  emitPrompt(entry, said)
}

export function readAssistant(record: JsonObject, entry: Entry<State>): void {
  const { id, ts, state, sink } = entry
  const { promptTokenCount, candidatesTokenCount } = asObject(record.usageMetadata)
  if (record.usageMetadata) countTokens(entry, asCount(promptTokenCount), asCount(candidatesTokenCount))
  const parts = partsOf(record)
  showDetail(entry, 'reasoning', textOf(parts.filter(({ thought }) => thought)))
  const text = parts
    .flatMap((part) => (!part.thought && asString(part.text)) || [])
    .join('')
    .trim()
  const calls = parts.flatMap(({ functionCall }) => (functionCall ? [asObject(functionCall)] : []))

  // A sub-agent's calls follow the text of their response, each in a record of its own. Merging then drops the end.
  if (state.maybeLast && calls.length > 0) sink.emit({ key: `end:${state.maybeLast}`, kind: 'heartbeat', ts })
  const isLast = calls.length === 0 && text !== ''
  state.maybeLast = state.delegated && isLast ? id : undefined
  emitAnswer(entry, text, state.delegated ? undefined : isLast)
  for (const call of calls) readCall(call, entry)
  if (isLast) endTurn(entry, 'completed')
  // A turn that is killed has no end.
  else if (record.usageMetadata) emitUsage(entry)
}

/** The record holds the whole new history, which opens with the summary. */
export function readCompression({ systemPayload }: JsonObject, entry: Entry<State>): void {
  const texts = asArray(asObject(systemPayload).compressedHistory).map((message) => textOf(asObject(message).parts))
  const [snapshot] = texts.flatMap((text) => tagContents(text, 'state_snapshot'))
  const summary = snapshot ?? texts.find((text) => SUMMARY_ADVICE.test(text))?.replace(SUMMARY_ADVICE, '')
  emitSummary(entry, summary?.trim() ?? '')
}
