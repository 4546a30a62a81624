// Migration renumbers messages but keeps their times, so a key is made of the time and the text.
import { asNumber, asObject, asString, type EnvelopeOf, type JsonObject, parseObject } from '@agent-sync/contract'
import { hashText } from '@agent-sync/contract/parser'
import type { Entry } from './state.ts'

/** An editor puts its open files and selection above this. */
const REQUEST_HEADING = /^## My request(?: for Codex)?:[ \t]*\r?$/m
/** Codex 0.40 says this in the model's name. */
const COMPACTION_NOTICE = 'Compact task completed'

export function emitPrompt(message: string, { ts, state, sink }: Entry): void {
  const heading = REQUEST_HEADING.exec(message)
  const text = heading ? message.slice(heading.index + heading[0].length).trim() : message
  if (!text) return
  const delegated = state.delegated || state.reviewing || undefined
  sink.emit({ kind: 'prompt', key: `prompt:${ts}:${hashText(text)}`, ts, text, delegated })
}

export function emitAnswer(text: string, phase: unknown, { ts, sink }: Entry): void {
  if (!text || text === COMPACTION_NOTICE) return
  const final = typeof phase === 'string' ? phase === 'final_answer' : undefined
  sink.emit({ kind: 'answer', key: `answer:${ts}:${hashText(text)}`, ts, text, final })
}

export function emitTurn(turn: Pick<EnvelopeOf<'turn'>, 'phase' | 'text' | 'undo'>, { ts, state, sink }: Entry): void {
  if (turn.phase !== 'started') state.reviewing = undefined
  sink.emit({ kind: 'turn', key: `turn:${ts}:${turn.phase}`, ts, ...turn })
}

export function readTurnEnd({ error }: JsonObject, entry: Entry): void {
  if (!error) return emitTurn({ phase: 'completed' }, entry)
  // The message is often the provider's whole JSON reply.
  const message = asString(asObject(error).message) ?? ''
  const text = asString(asObject(parseObject(message)?.error).message) ?? message
  emitTurn({ phase: 'failed', text: text || undefined }, entry)
}

export function readUsage({ info }: JsonObject, { ts, sink }: Entry): void {
  const total = asObject(asObject(info).total_token_usage)
  const inputTokens = asNumber(total.input_tokens)
  const outputTokens = asNumber(total.output_tokens)
  if (inputTokens !== undefined && outputTokens !== undefined)
    sink.emit({ kind: 'usage', key: 'usage', ts, late: true, inputTokens, outputTokens })
}

/** A goal is set by a slash command, so it is no prompt, but it can be searched. */
export function readGoal({ goal }: JsonObject, { ts, sink }: Entry): void {
  const text = asString(asObject(goal).objective)
  if (text)
    sink.emit({ kind: 'tool', key: `goal:${hashText(text)}`, ts, late: true, status: 'done', name: 'goal', text })
}
