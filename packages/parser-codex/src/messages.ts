// Migration renumbers messages but keeps their times, so a key is made of the time and the text.
import { asObject, asString, type EnvelopeOf, type JsonObject, parseObject } from '@agent-sync/contract'
import { asInteger, emitTitle, hashText, readPrompt, tagContents, withoutTag } from '@agent-sync/contract/parser'
import type { Entry } from './state.ts'

/** An editor puts its open files and selection above this. */
const REQUEST_HEADING = /^## My request(?: for Codex)?:[ \t]*\r?$/m
/** Codex's own notices, which it logs as the model's answers. */
const NOTICES = new Set(['Compact task completed', '<EXTERNAL SESSION IMPORTED>'])

export function readUserMessage(message: string, entry: Entry): void {
  const { ts, state, sink } = entry
  const heading = REQUEST_HEADING.exec(message)
  const text = heading ? message.slice(heading.index + heading[0].length).trim() : message
  if (!text) return
  const delegated = state.delegated || state.reviewing || undefined
  const { title, ...said } = readPrompt(text)
  emitTitle({ ...entry, id: String(ts) }, title, { renamed: false })
  sink.emit({ kind: 'prompt', key: `prompt:${ts}:${hashText(text)}`, ts, ...said, delegated })
}

export function readAgentMessage(message: string, phase: unknown, { ts, sink }: Entry): void {
  // An automation's turn ends with a verdict for the app, which is not a final answer to the person.
  const [verdict] = message.trimEnd().endsWith('</heartbeat>') ? tagContents(message, 'heartbeat') : []
  const text = verdict ? withoutTag(message, 'heartbeat').trim() || tagContents(verdict, 'message')[0]?.trim() : message
  if (!text || NOTICES.has(text)) return
  const final = verdict ? false : typeof phase === 'string' ? phase === 'final_answer' : undefined
  sink.emit({ kind: 'answer', key: `answer:${ts}:${hashText(message)}`, ts, text, final })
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
  const inputTokens = asInteger(total.input_tokens)
  const outputTokens = asInteger(total.output_tokens)
  if (inputTokens !== undefined && outputTokens !== undefined)
    sink.emit({ kind: 'usage', key: 'usage', ts, late: true, inputTokens, outputTokens })
}

/** The goal is logged again whenever its status changes. The model can set one too, with a call of its own. */
export function readGoal({ goal }: JsonObject, { ts, state, sink }: Entry): void {
  const text = asString(asObject(goal).objective)
  if (!text || state.goal === hashText(text)) return
  const key = `goal:${(state.goal = hashText(text))}`
  if (state.calls.some(({ kind, handle }) => kind === 'tool' && !handle))
    sink.emit({ kind: 'tool', key, ts, late: true, status: 'done', name: 'goal', text })
  else sink.emit({ kind: 'prompt', key, ts, text, via: 'goal', delegated: state.delegated })
}
