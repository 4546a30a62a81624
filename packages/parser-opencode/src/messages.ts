import { asNumber, asObject, asString, type JsonObject, withoutOwnText } from '@agent-sync/contract'
import {
  emitAnswer,
  emitPrompt,
  emitSummary,
  endTurn,
  type Entry,
  readPrompt,
  showDetail,
} from '@agent-sync/contract/parser'
import { endsTurn, readCall } from './calls.ts'
import { notePrompt } from './reverts.ts'
import type { State } from './state.ts'

/** What version 2 adds to a sub-agent's task, and to a prompt of version 1 that mentioned a file. */
const ADDED = /^You are a subagent spawned by another session\.\n|\s*^\[Attachment unavailable after migration: .*\]$/gm
/** The text files of version 2's `--file` follow the prompt. */
const ATTACHED_FILES = /(?:^|\n)<file name="([^\n]*)">\n/
/** `opencode run` puts quotes round an argument with a space. */
const QUOTED_ARGUMENT = /^"(?=.* )((?:[^"\\]|\\[^])*)"$/s
const MAX_ARGUMENT_CHARS = 200_000
const BOOKKEEPING = new Set<unknown>(['step-start', 'step-finish', 'patch', 'snapshot', 'retry', 'file', 'agent'])
/** With any other reason the program asks the model again. */
const LAST_STEPS = new Set<unknown>(['stop', 'length', 'content-filter', 'other'])

/** A message of version 1. */
export function readMessage(data: JsonObject, parts: JsonObject[], entry: Entry<State>): void {
  const text = () =>
    parts
      .flatMap((part) => (part.type === 'text' && !part.synthetic && !part.ignored && asString(part.text)) || [])
      .join('\n\n')
  if (data.role === 'user') return readUser(text(), parts, entry)
  if (data.role !== 'assistant') return entry.sink.unknown(`message:${asString(data.role) ?? 'untyped'}`)
  if (data.summary !== true) return readStep(data, parts, entry)
  // Version 2 gives the summary the id of the message that asked for it.
  if (asObject(data.time).completed && !data.error)
    emitSummary({ ...entry, id: asString(data.parentID) ?? entry.id }, text())
}

function readUser(text: string, parts: JsonObject[], entry: Entry<State>): void {
  // A command that a sub-agent carries out leaves no text.
  const command = asString(parts.find(({ type }) => type === 'subtask')?.command)
  if (text || !command) return readUserText(text, entry)
  notePrompt(entry)
  emitPrompt(entry, { text: `/${command}`, via: 'command' })
}

export function readUserText(message: string, entry: Entry<State>): void {
  const text = withoutFiles(withoutOwnText(message).replace(ADDED, '').trim())
  const argument = text.length < MAX_ARGUMENT_CHARS ? QUOTED_ARGUMENT.exec(text)?.[1] : undefined
  if (!text) return
  notePrompt(entry)
  emitPrompt(entry, readPrompt(argument?.replaceAll('\\"', '"') ?? text))
}

function withoutFiles(text: string): string {
  const first = text.endsWith('\n</file>') ? ATTACHED_FILES.exec(text) : null
  return first ? text.slice(0, first.index).trim() || `@${first[1]}` : text
}

/** One answer of the model with the results of its calls, in either version and at any stage. */
export function readStep(data: JsonObject, parts: JsonObject[], entry: Entry<State>): void {
  const { id, state, sink } = entry
  const completedAt = asNumber(asObject(data.time).completed)
  const calls = parts.filter(({ type }) => type === 'tool')
  const isLast = completedAt !== undefined && !data.error && LAST_STEPS.has(data.finish) && calls.length === 0
  const isCut = data.finish === 'length'
  const lastText = parts.findLast(({ type, text }) => type === 'text' && asString(text)?.trim())
  let { ts } = entry
  let texts = 0

  for (const part of parts) {
    const time = asObject(part.time)
    if (part.type === 'tool') ts = Math.max(ts, readCall(part, calls.slice(0, calls.indexOf(part)), entry))
    else if (part.type === 'reasoning') showDetail({ ...entry, ts }, 'reasoning', asString(part.text) ?? '')
    else if (part.type === 'text') {
      const key = `${id}:${texts++}`
      // Redaction would not know half a secret.
      const isWhole = completedAt !== undefined || time.end !== undefined || part !== parts.at(-1)
      const said = { ...entry, id: key, ts: asNumber(time.start) ?? ts }
      if (isWhole) emitAnswer(said, asString(part.text)?.trim() ?? '', isLast && !isCut && part === lastText)
    } else if (!BOOKKEEPING.has(part.type)) sink.unknown(`part:${asString(part.type) ?? 'untyped'}`)
  }

  const end = { ...entry, ts: Math.max(ts, completedAt ?? ts) }
  state.ts = Math.max(state.ts, end.ts)
  if (data.error) {
    if (completedAt !== undefined && !data.retry) endWithError(asObject(data.error), end)
  } else if (isLast && isCut) endTurn(end, 'failed', 'The answer reached the output limit.')
  else if (isLast) endTurn(end, 'completed')
  else if (completedAt !== undefined && calls.some(endsTurn)) endTurn(end, 'aborted')
}

/** Version 2 marks a turn's end. A last step has told of it already, under the same key; a prompt without one has not. */
export function readIdle({ outcome, error }: JsonObject, closes: string | undefined, entry: Entry<State>): void {
  if (!closes) return
  const end = { ...entry, id: closes }
  if (outcome === 'failed') endWithError(asObject(error), end)
  else endTurn(end, outcome === 'succeeded' ? 'completed' : 'aborted')
}

function endWithError(error: JsonObject, entry: Entry<State>): void {
  if (error.name === 'MessageAbortedError' || error.type === 'aborted') return endTurn(entry, 'aborted')
  endTurn(entry, 'failed', asString(asObject(error.data).message ?? error.message ?? error.name))
}
