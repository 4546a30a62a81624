// Whose file this is, and which of its records are a fork's copy of another session's.
import { asObject, asString, fileName, isWithin, type JsonObject, pathKey } from '@agent-sync/contract'
import { asBranch, type CallState, type Entry, isUuid, notePlace } from '@agent-sync/contract/parser'

export interface State extends CallState {
  /** The file's name, without its extension. */
  name: string
  /** When the first prompt was queued, if that is written ahead of the conversation. */
  queuedAt?: number
  /** The time of the session's first record of its own. */
  ownSince?: number
  /** Some record was a copy. */
  isFork?: true
  forkedFrom?: string
  /** A turn is running, in a release that may log a queued prompt only in the queue. */
  inTurn?: true
  /** The prompts that were emitted from the queue. */
  queued?: { hash: string; ts: number }[]
  /** The next prompt comes from the queue. */
  dequeued?: true
  /** The last response counted, whose blocks each repeat its usage. */
  response?: { id: string; outputTokens: number }
}

const SUBAGENT = /^agent-(?:\w+-)?[\da-f]{6,}$/
const WORKTREE = /\/\.?worktrees\//
const HOUSEKEEPING_AGENT = /^agent-a(?:compact|prompt_suggestion)-/

export function start(path: string): State {
  const name = fileName(path).replace(/\.jsonl$/, '')
  const delegated = SUBAGENT.test(name) || undefined
  return { ts: 0, calls: [], name, delegated, sessionId: delegated || isUuid(name) ? name : undefined }
}

/** Whether a prompt or a response is this session's own. The first that is gives the session's envelope. */
export function acceptRecord(record: JsonObject, entry: Entry<State>): boolean {
  const { ts, state } = entry
  const origin = originOf(record, state)
  if (origin || looksCopied(record, entry)) {
    state.isFork = true
    if (origin) state.forkedFrom = origin
    return false
  }
  state.ownSince ??= ts
  if (!state.cwd) emitSession(record, entry)
  if (isMainConversation(record, state)) followPlace(record, entry)
  return true
}

/** For records that bear no mark of being a copy: copies all come before the session's own work. */
export function isAfterCopy({ ts, state }: Entry<State>): boolean {
  return state.ownSince !== undefined && (!state.isFork || ts >= state.ownSince)
}

/** Old releases log a sub-agent in its parent's file. Its calls count as the session's, but its words do not. */
export function isMainConversation(record: JsonObject, state: State): boolean {
  return record.isSidechain !== true || state.delegated === true
}

/** The session that a copied record names as its source. */
function originOf(record: JsonObject, { name }: State): string | undefined {
  const sessionId = asString(record.sessionId)
  const source = asString(record.requestSessionId) ?? asString(asObject(record.forkedFrom).sessionId)
  if (source && source !== (sessionId ?? name)) return source
  // Releases without these marks may copy history into the new file with its session id unchanged.
  const hasMarks = record.requestRef ?? record.turnPromptId
  return !hasMarks && isUuid(name) && sessionId !== name ? sessionId : undefined
}

function looksCopied(record: JsonObject, { ts, state }: Entry<State>): boolean {
  // A fork gives each copied prompt the `promptId` of its own first turn.
  if (record.promptId && record.turnPromptId)
    return record.promptId !== record.turnPromptId && ts < (state.ownSince ?? Infinity)
  // A release that marks nothing still writes the fork's first prompt to the queue before it writes the copies.
  const canBeCopy = !record.requestRef && (state.isFork || state.ownSince === undefined)
  return canBeCopy && ts < (state.queuedAt ?? 0)
}

function emitSession(record: JsonObject, { ts, state, sink }: Entry<State>): void {
  // A sub-agent's records carry its parent's session id.
  const recordedId = asString(record.sessionId) || undefined
  const agentId = record.isSidechain === true && asString(record.agentId)
  if (agentId) state.delegated = true
  state.sessionId ??= agentId ? `agent-${agentId}` : (recordedId ?? state.name)
  state.cwd = asString(record.cwd)
  sink.emit({
    key: 'session',
    kind: 'session',
    ts,
    parentSessionId: state.delegated ? recordedId : undefined,
    forkedFrom: state.forkedFrom,
    branch: asBranch(record.gitBranch),
    internal: HOUSEKEEPING_AGENT.test(state.sessionId) || undefined,
  })
}

/** A record's folder follows `cd`. The session has moved once that leaves its folder, or enters a worktree in it. */
function followPlace(record: JsonObject, entry: Entry<State>): void {
  const home = entry.state.cwd
  const cwd = asString(record.cwd) || home
  if (!home || !cwd) return
  const hasMoved = cwd !== home && isElsewhere(pathKey(home), pathKey(cwd))
  const branch = asBranch(record.gitBranch)
  // A rebase leaves the branch only for a while.
  if (hasMoved || branch || !entry.state.place) notePlace(entry, hasMoved ? cwd : home, branch)
}

function isElsewhere(homeKey: string, key: string): boolean {
  return !isWithin(homeKey, key) || WORKTREE.test(key.slice(homeKey.length))
}
