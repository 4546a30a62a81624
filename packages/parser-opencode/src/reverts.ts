// `/undo` marks the session's row, and `/redo` clears the mark. The next prompt deletes the messages and the mark too.
import { asArray, asNumber, asString, type JsonObject } from '@agent-sync/contract'
import type { Entry } from '@agent-sync/contract/parser'
import { LISTED_MESSAGES } from './queries.ts'
import type { State } from './state.ts'

const MAX_PROMPTS = 50
/** Merging keeps the greater offset, and nothing lies past this one, so it takes an undo back. */
const NOWHERE = Number.MAX_SAFE_INTEGER

export function notePrompt({ ts, state }: Entry<State>): void {
  state.prompts = [...new Set([...state.prompts, ts])].sort((a, b) => a - b).slice(-MAX_PROMPTS)
}

export function readReverts(header: JsonObject, entry: Entry<State>): void {
  const { state } = entry
  const table = asString(header.type)
  // The other version's copy of the session lacks what was said in this one.
  if (state.table !== table) Object.assign(state, { table, prompts: [] })
  const times = asArray(header.times).flatMap((time) => asNumber(time) ?? [])
  const isThere = (ts: number) => times.includes(ts) || (times.length === LISTED_MESSAGES && ts < times.at(-1)!)

  const revertedAt = asNumber(header.revertedAt)
  const before = state.revertedAt
  if (before !== undefined && before < (revertedAt ?? Infinity) && isThere(before)) {
    emitUndo(entry, before, state.lastAt, NOWHERE)
    state.restores++
  }
  const [deletedAt] = state.prompts.splice(state.prompts.findLastIndex(isThere) + 1)
  if (deletedAt !== undefined) emitUndo({ ...entry, ts: state.ts }, deletedAt, state.lastAt)
  if (revertedAt !== undefined) emitUndo(entry, revertedAt, times[0] ?? revertedAt)
  state.revertedAt = revertedAt
}

/** It takes its place just after the last of the messages that it undoes. */
function emitUndo({ ts, state, sink }: Entry<State>, fromAt: number, lastAt: number, offset = fromAt): void {
  const undo = { sourceId: state.sourceId, offset }
  sink.emit({ key: `undo:${fromAt}:${state.restores}`, kind: 'turn', ts, offset: lastAt + 0.5, phase: 'undone', undo })
}
