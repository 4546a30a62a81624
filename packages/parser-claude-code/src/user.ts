import { asArray, asObject, type JsonObject } from '@agent-sync/contract'
import {
  emitInterjection,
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
  withoutReminders,
  withoutTag,
} from '@agent-sync/contract/parser'
import { readResult } from './calls.ts'
import { dropQueued, noteQueued } from './queue.ts'
import { acceptRecord, isAfterCopy, isMainConversation, type State } from './session.ts'

const NOT_TYPED =
  /^(?:<(?:command-(?:name|message)|local-command-\w+|bash-(?:input|stdout|stderr)|task-notification)>|\[Request interrupted|Tool loaded\.$)/

export function readUser(record: JsonObject, entry: Entry<State>): void {
  const { state } = entry
  const { content } = asObject(record.message)
  const message = textOf(content)
  const results = asArray(content)
    .map(asObject)
    .filter((block) => block.type === 'tool_result')
  for (const block of results) readResult(block, record, entry)

  if (record.isCompactSummary) {
    if (acceptRecord(record, entry) && isMainConversation(record, state)) emitSummary(entry, withoutReminders(message))
    return
  }
  const isOwn = isAfterCopy(entry) && isMainConversation(record, state)
  if (message.startsWith('[Request interrupted')) {
    state.inTurn = undefined
    if (isOwn) endTurn(entry, 'aborted')
    return
  }
  const said = record.isMeta ? undefined : saidIn(message, record.origin)
  if (!said) return readTaskNotifications(entry, message)
  if (results.length > 0) {
    // The person allowed a call, and added a remark.
    if (isOwn) emitInterjection(entry, { via: 'queue', ...said })
  } else if (acceptRecord(record, entry) && isMainConversation(record, state)) {
    if (state.dequeued) dropQueued(entry, message)
    state.dequeued = undefined
    emitPrompt(entry, said)
  }
}

/** What arrives in the middle of a turn is attached to it: a prompt, or the end of a background command. */
export function readQueuedCommand(record: JsonObject, entry: Entry<State>): void {
  const { prompt, origin, commandMode = 'prompt', isMeta } = asObject(record.attachment)
  const message = textOf(prompt)
  const said = commandMode === 'prompt' && !isMeta ? saidIn(message, origin) : undefined
  if (!said) return readTaskNotifications(entry, message)
  dropQueued(entry, message)
  if (isAfterCopy(entry)) emitInterjection(entry, { via: 'queue', ...said })
}

/** Older releases log a prompt that is typed into a running turn here and nowhere else. */
export function readQueueOperation({ operation, content }: JsonObject, entry: Entry<State>): void {
  const { ts, state } = entry
  if (state.ownSince === undefined) state.queuedAt ??= ts
  const message = textOf(content)
  if (operation === 'dequeue') state.dequeued = true
  // The person took it back to edit it.
  if (operation === 'popAll') dropQueued(entry, message)
  if (operation !== 'enqueue') return

  const said = state.inTurn && saidIn(message, undefined)
  const isCommand = /^\/[\w:.-]+(?:\s|$)/.test(message)
  noteQueued(entry, message, said && !isCommand ? said : undefined)
}

/** A user message without the host's wrappers. Undefined when all of it is the host's. */
function saidIn(message: string, origin: unknown): Said | undefined {
  const text = withoutTag(withoutTag(withoutReminders(message), 'ide_opened_file'), 'ide_selection').trim()
  const command = typedCommand(text)
  // A command that the program carries out itself is logged with its name first.
  if (command) return readSlashCommand(command, { expands: text.startsWith('<command-message>') })
  if (!text || NOT_TYPED.test(text)) return undefined
  const { kind = 'human' } = asObject(origin)
  if (kind === 'task-notification') return undefined
  return kind === 'human' ? readPrompt(text) : { ...readPrompt(text), automatic: true }
}
