import { asArray, asNumber, asObject, asString, type JsonObject } from '@agent-sync/contract'
import {
  asCount,
  countTokens,
  emitAnswer,
  emitPrompt,
  emitUsage,
  endTurn,
  type Entry,
  readPrompt,
  type Said,
  showDetail,
  textOf,
} from '@agent-sync/contract/parser'
import { readCall } from './calls.ts'
import { keyedBy, type State } from './session.ts'
import { beginTurn } from './tree.ts'

const SKILL = /^<skill name="([^"]+)" location="[^"]+">\n[^]*?\n<\/skill>(?:\n\n|$)/
/** What `pi @FILE` puts before the prompt. A file may hold the closing tag itself, so the last one counts. */
const ATTACHED_FILES = /^<file name="[^]*<\/file>(?:\n|$)/
const FILE_NAME = /(?<=^|<\/file>\n)<file name="([^"\n]+)">/g

export function readUser(message: JsonObject, entry: Entry<State>): void {
  const { state } = entry
  const said = saidIn(textOf(message.content))
  // A steering message waits for the step's results, and bears the time at which it was typed.
  const isSteering = (asNumber(message.timestamp) ?? Infinity) <= (state.resultAt ?? 0)
  if (!said.text) return
  if (!isSteering) beginTurn(state)
  emitPrompt(keyedBy(said.text, entry), isSteering ? { ...said, via: 'queue' } : said)
}

/** The message as it was typed, without the skill or the files that pi has put into it. */
function saidIn(message: string): Said {
  const [skill, name] = SKILL.exec(message) ?? []
  if (skill) return { text: `/skill:${name} ${message.slice(skill.length)}`.trim(), via: 'command' }

  const [files = ''] = ATTACHED_FILES.exec(message) ?? []
  const names = () => [...files.matchAll(FILE_NAME)].map(([, file]) => `@${file}`).join(' ')
  return readPrompt(message.slice(files.length).trim() || names())
}

export function readAssistant(message: JsonObject, record: Entry<State>): void {
  const { stopReason } = message
  const blocks = asArray(message.content).map(asObject)
  const text = textOf(message.content).trim()
  const entry = keyedBy(text, record)
  const { input, output, cacheRead, cacheWrite } = asObject(message.usage)
  countTokens(entry, asCount(input) + asCount(cacheRead) + asCount(cacheWrite), asCount(output))
  entry.state.resultAt = undefined
  entry.state.responseId = String(asNumber(message.timestamp) ?? entry.ts)
  entry.state.isTimed = message.durationMs !== undefined
  for (const { type, thinking } of blocks) if (type === 'thinking') showDetail(entry, 'reasoning', textOf(thinking))

  // The calls of a response that broke off are never run.
  const isBroken = stopReason === 'aborted' || stopReason === 'error'
  const calls = isBroken ? [] : blocks.filter(({ type }) => type === 'toolCall')
  const isFinal = stopReason === 'stop' && calls.length === 0
  emitAnswer(entry, text, isFinal)
  for (const [index, call] of calls.entries()) readCall(call, calls.slice(0, index), entry)

  // A turn that is killed has no end.
  if (calls.length > 0) emitUsage(entry)
  else if (isFinal) endTurn(entry, 'completed')
  else if (stopReason === 'aborted') endTurn(entry, 'aborted')
  else if (stopReason === 'error') endTurn(entry, 'failed', asString(message.errorMessage))
  else if (stopReason === 'length') endTurn(entry, 'failed', 'The answer reached the output limit.')
}
