import { asInteger } from '../json.ts'
import { hashText } from '../text.ts'
import type { Entry } from './open-calls.ts'

export function emitAnswer({ id, ts, sink }: Entry, text: string, final: boolean | undefined): void {
  if (text) sink.emit({ key: `answer:${id}`, kind: 'answer', ts, text, final })
}

export function startTurn({ id, ts, sink }: Entry): void {
  sink.emit({ key: `start:${id}`, kind: 'turn', ts, phase: 'started' })
}

/** The person took back the last `turns` turns. */
export function undoTurns({ id, ts, sink }: Entry, turns: number): void {
  if (turns > 0) sink.emit({ key: `undo:${id}`, kind: 'turn', ts, phase: 'undone', undo: { turns } })
}

/** Ends a turn, and reports the session's tokens so far. */
export function endTurn(entry: Entry, phase: 'completed' | 'aborted' | 'failed', text?: string): void {
  const { id, ts, sink } = entry
  emitUsage(entry)
  sink.emit({ key: `end:${id}`, kind: 'turn', ts, phase, text })
}

export function emitUsage({ ts, state: { tokens }, sink }: Entry): void {
  if (tokens) sink.emit({ key: 'usage', kind: 'usage', ts, inputTokens: tokens.input, outputTokens: tokens.output })
}

export function emitTitle({ id, ts, sink }: Entry, title: unknown, { renamed }: { renamed: boolean }): void {
  if (typeof title !== 'string' || !title.trim()) return
  sink.emit({ key: `title:${hashText(id + title)}`, kind: 'session', ts, title, renamed: renamed || undefined })
}

/** Adds a response's tokens to the totals. A repeated record is no later than the last counted, and is skipped. */
export function countTokens({ ts, state }: Entry, input: number, output: number): void {
  const total = state.tokens ?? { input: 0, output: 0, ts: -1 }
  if (ts > total.ts) state.tokens = { input: total.input + input, output: total.output + output, ts }
}

/** A number of tokens, or 0. */
export function asCount(value: unknown): number {
  return asInteger(value) ?? 0
}
