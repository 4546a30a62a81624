import { asArray, asObject, type JsonObject } from '@agent-sync/contract'
import {
  emitPrompt,
  endTurn,
  type Entry,
  readTaskNotifications,
  textOf,
  withoutReminders,
  withoutTag,
} from '@agent-sync/contract/parser'
import { readResult } from './calls.ts'
import { acceptRecord, isAfterCopy, isMainConversation, type State } from './session.ts'

const NOT_TYPED = /^<(?:command-name|command-message|local-command-\w+|bash-(?:input|stdout|stderr)|task-notification)>/

export function readUser(record: JsonObject, entry: Entry<State>): void {
  const { content } = asObject(record.message)
  const results = asArray(content)
    .map(asObject)
    .filter((block) => block.type === 'tool_result')
  for (const block of results) readResult(block, record, entry)
  if (results.length > 0) return

  const message = textOf(content)
  if (message.startsWith('[Request interrupted')) {
    if (isAfterCopy(entry) && isMainConversation(record, entry.state)) endTurn(entry, 'aborted')
    return
  }
  const text = record.isMeta || record.isCompactSummary ? '' : typedText(message, record.origin)
  if (!text) readTaskNotifications(entry, record.isCompactSummary ? '' : message)
  else if (acceptRecord(record, entry) && isMainConversation(record, entry.state)) emitPrompt(entry, text)
}

/** What arrives in the middle of a turn is attached to it: a prompt, or the end of a background command. */
export function readQueuedCommand(record: JsonObject, entry: Entry<State>): void {
  const { prompt, origin, commandMode = 'prompt', isMeta } = asObject(record.attachment)
  const message = textOf(prompt)
  const text = commandMode === 'prompt' && !isMeta ? typedText(message, origin) : ''
  if (!text) readTaskNotifications(entry, message)
  else if (isAfterCopy(entry)) emitPrompt(entry, text, { midTurn: true })
}

/** What is left of a user message without the host's wrappers. Empty when all of it is the host's. */
function typedText(message: string, origin: unknown): string {
  const { kind = 'human' } = asObject(origin)
  if (kind !== 'human') return ''
  const text = withoutTag(withoutTag(withoutReminders(message), 'ide_opened_file'), 'ide_selection').trim()
  return NOT_TYPED.test(text) ? '' : text
}
