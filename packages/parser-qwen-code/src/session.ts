// Whose file this is, which of its records a fork has copied, and which turns the person has taken back.
import { asObject, asString, type JsonObject } from '@agent-sync/contract'
import { asBranch, type CallState, type Entry, hashText, notePlace, undoTurns } from '@agent-sync/contract/parser'
import { subagentId } from './files.ts'

export interface State extends CallState {
  forkedFrom?: string
  /** The session's envelope has been given, with all that is known. */
  isAnnounced?: true
  /** For each of the last turns, a hash of the record that its prompt follows. */
  turns: string[]
  /** The record that ended a sub-agent's turn, unless calls of the same response follow it. */
  maybeLast?: string
}

const MAX_TURNS = 100

export function start(): State {
  return { ts: 0, calls: [], turns: [] }
}

/** Whether the record is this session's own. The first that is gives the session's envelope. */
export function acceptRecord(record: JsonObject, entry: Entry<State>): boolean {
  const { ts, state, sink } = entry
  const rootId = asString(record.sessionId)
  const agentId = record.isSidechain === true && asString(record.agentId)
  if (rootId && !state.sessionId) {
    state.sessionId = agentId ? subagentId(agentId, rootId) : rootId
    if (agentId) state.delegated = true
  }
  const origin = asString(asObject(record.forkedFrom).sessionId)
  if (origin) {
    if (origin !== state.forkedFrom) state.isAnnounced = undefined
    state.forkedFrom = origin
    return false
  }

  const cwd = asString(record.cwd) || (state.cwd ?? '')
  const branch = asBranch(record.gitBranch)
  // The branch is looked up only at a prompt, so other records repeat one that a command has left.
  if (!state.place || (ts >= state.ts && (record.type === 'user' || cwd !== state.cwd))) notePlace(entry, cwd, branch)
  if (state.isAnnounced) return true
  state.isAnnounced = true
  const parentSessionId = state.delegated && rootId
  sink.emit({ key: 'session', kind: 'session', ts, parentSessionId, forkedFrom: state.forkedFrom, branch })
  return true
}

export function noteTurn(prompt: JsonObject, { ts, state }: Entry<State>): void {
  if (ts >= state.ts) state.turns = [...state.turns, parentOf(prompt)].slice(-MAX_TURNS)
}

/** `/rewind` hangs its record where the first prompt that it takes back had hung. */
export function readRewind(record: JsonObject, entry: Entry<State>): void {
  const { ts, state } = entry
  const first = state.turns.lastIndexOf(parentOf(record))
  if (first !== -1 && ts >= state.ts) undoTurns(entry, state.turns.splice(first).length)
}

function parentOf({ parentUuid }: JsonObject): string {
  return hashText(asString(parentUuid) ?? '').slice(0, 8)
}
