// The entries of a file form a tree. After `/tree`, the next one names an earlier parent, and the turns since are undone.
import { asString, type JsonObject } from '@agent-sync/contract'
import { type Entry, undoTurns } from '@agent-sync/contract/parser'

export interface Tree {
  /** The ids of the latest entries of each turn, each after a space. The first item is for what came before a turn. */
  turns: string[]
}

const MAX_TURNS = 100
/** People go back to the end of a turn, or into one of the last few. */
const RECENT_TURNS = 3
const RECENT_TURN_CHARS = 1400
const OLD_TURN_CHARS = 60

/** Emits the undoing, if this entry branches off. A parent that is not remembered says nothing: lines may be missing. */
export function followParent(record: JsonObject, { ts, state, sink }: Entry<Entry['state'] & Tree>): void {
  const { turns } = state
  const [id, parentId] = [record.id, record.parentId].map(asString)
  if (!id || turns.length === 1 || (parentId && turns.at(-1)!.endsWith(` ${parentId}`))) return
  const turnOf = (entryId: string) => turns.findLastIndex((ids) => `${ids} `.includes(` ${entryId} `))
  const kept = parentId ? turnOf(parentId) : record.parentId === null ? 0 : -1
  // A record may be written twice.
  if (kept === -1 || kept === turns.length - 1 || ts < state.ts || turnOf(id) !== -1) return

  // A return to the branch that is left now comes back as far as this turn.
  const undone = turns.splice(kept + 1)
  turns[kept] = (undone.map((ids) => ids.slice(-OLD_TURN_CHARS)).join('') + turns[kept]).slice(-RECENT_TURN_CHARS)
  undoTurns({ id, ts, state, sink }, undone.length)
}

export function beginTurn({ turns }: Tree): void {
  const old = turns.length - RECENT_TURNS
  if (old >= 0) turns[old] = turns[old]!.slice(-OLD_TURN_CHARS)
  if (turns.push('') > MAX_TURNS) turns.shift()
}

export function noteEntry({ turns }: Tree, id: unknown): void {
  if (typeof id === 'string') turns[turns.length - 1] = `${turns.at(-1)} ${id}`.slice(-RECENT_TURN_CHARS)
}
