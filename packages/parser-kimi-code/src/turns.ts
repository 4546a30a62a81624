import { asArray, asObject, asString, type JsonObject } from '@agent-sync/contract'
import {
  asCount,
  countTokens,
  emitAnswer,
  emitInterjection,
  emitPrompt,
  emitUsage,
  endTurn,
  type Entry,
  hashText,
  readPrompt,
  type Said,
  showDetail,
  startTurn,
  textOf,
  withoutReminders,
  withoutTag,
} from '@agent-sync/contract/parser'
import { readCall, readResult } from './calls.ts'
import { announce, type State } from './session.ts'

/** What starts a turn and asks for nothing: a task's end, a hook's reason, a goal's next round. */
const WORDLESS = new Set<unknown>(['task', 'background_task', 'system_trigger', 'retry', 'injection', 'hook_result'])

export function readTurnInput({ type, input, origin }: JsonObject, record: Entry<State>): void {
  const { ts, state } = record
  const from = asObject(origin)
  if (from.name === 'subagent') state.delegated = true
  const said = saidIn(input, from)
  const entry = { ...record, id: `${ts}-${hashText(said?.text ?? '')}` }
  announce(entry)
  state.inTurn = true
  if (type === 'turn.steer') return said && emitInterjection(entry, { ...said, via: 'queue' })
  if (said?.text) emitPrompt(entry, said)
  else startTurn(entry)
}

function saidIn(input: unknown, origin: JsonObject): Said | undefined {
  const { kind = 'user', name, trigger, skillName, skillArgs, commandName, commandArgs } = origin
  if (kind === 'skill_activation' || kind === 'plugin_command') {
    const typed = skillName
      ? `/skill:${textOf(skillName)} ${textOf(skillArgs)}`
      : `/${textOf(commandName)} ${textOf(commandArgs)}`
    return trigger === 'user-slash' ? { text: typed.trim(), via: 'command' } : undefined
  }
  if (kind === 'shell_command' || (WORDLESS.has(kind) && name !== 'subagent')) return undefined
  // A part with a source is a hook's context or a skill's text.
  const message = textOf(asArray(input).filter((part) => !asObject(asObject(part).meta).source))
  const said = readPrompt(withoutReminders(withoutTag(message, 'git-context')))
  return kind === 'user' || name === 'subagent' ? said : { ...said, automatic: true }
}

export function readLoopEvent(record: JsonObject, entry: Entry<State>): void {
  const event = asObject(record.event)
  switch (event.type) {
    case 'content.part': {
      const { type, text, think } = asObject(event.part)
      if (type === 'think') return showDetail(entry, 'reasoning', textOf(think))
      const answer = type === 'text' ? textOf(text).trim() : ''
      return emitAnswer({ ...entry, id: `${entry.ts}-${hashText(answer)}` }, answer, undefined)
    }
    case 'tool.call':
      entry.state.inTurn = true
      return readCall(event, entry)
    case 'tool.result':
      return readResult(event, entry)
    case 'step.end':
      // Older releases log no other end of a turn.
      if (event.finishReason === 'end_turn') finish(entry, 'completed')
      else if (event.finishReason === 'max_tokens') finish(entry, 'failed', 'The answer reached the output limit.')
      return
    case 'step.begin':
      return
    default:
      return entry.sink.unknown(event.type)
  }
}

export function readCancel({ target }: JsonObject, entry: Entry<State>): void {
  if (entry.state.inTurn && target !== 'queued') finish(entry, 'aborted')
}

/** A turn that a steering message or a notification cuts short goes on in the next. */
export function readTurnEnd({ reason, error, continuation }: JsonObject, entry: Entry<State>): void {
  if (!entry.state.inTurn || (reason === 'completed' && continuation === 'turn')) return
  const phase = reason === 'completed' ? reason : reason === 'cancelled' ? 'aborted' : 'failed'
  finish(entry, phase, asString(asObject(error).message))
}

function finish(entry: Entry<State>, phase: 'completed' | 'aborted' | 'failed', text?: string): void {
  entry.state.inTurn = undefined
  endTurn(entry, phase, text)
}

export function readUsage({ usage }: JsonObject, entry: Entry<State>): void {
  const { inputOther, inputCacheRead, inputCacheCreation, output } = asObject(usage)
  countTokens(entry, asCount(inputOther) + asCount(inputCacheRead) + asCount(inputCacheCreation), asCount(output))
  emitUsage(entry)
}
