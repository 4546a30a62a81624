// Whose file this is, and which of its records are a fork's copy of another session's.
import { asNumber, asObject, asString, type JsonObject } from '@agent-sync/contract'
import { type CallState, type Entry, isUuid, notePlace, uuidTime } from '@agent-sync/contract/parser'

export interface State extends CallState {
  /** Where `sessionId` came from. `guess` is a renamed file's name, for records that name no session. */
  idFrom: 'name' | 'records' | 'guess'
  /** The file's name, without its extension. */
  name: string
  parentSessionId?: string
  forkedFrom?: string
  /** The last record that named its session was a copy. */
  copying?: boolean
  /** The latest prompts' ids, oldest first. */
  prompts: string[]
}

const TRACED_SESSION = /codebuddy\.session_id=([^,]+)/
const MAX_FORK_DEPTH = 100

export function start(path: string): State {
  const segments = path.split(/[\\/]/)
  const name = segments.at(-1)!.replace(/\.jsonl$/, '')
  const isInSubagents = segments.slice(-4, -1).includes('subagents')
  const blank = { ts: 0, calls: [], prompts: [], name }
  if (isInSubagents || /^agent-[\da-f-]{8,}$/.test(name)) {
    const folder = isInSubagents ? segments[segments.lastIndexOf('subagents') - 1] : undefined
    const parentSessionId = folder && isUuid(folder) ? folder : undefined
    return { ...blank, idFrom: 'name', sessionId: name, delegated: true, parentSessionId }
  }
  return isUuid(name) ? { ...blank, idFrom: 'name', sessionId: name } : { ...blank, idFrom: 'records' }
}

/** Whether the record is this session's own work. A renamed file learns its session here. */
export function acceptRecord(record: JsonObject, state: State): boolean {
  if (state.delegated) return isSubagentWork(record, state)
  if (state.idFrom !== 'name') return inferSession(record, state)

  // A new release drops `sessionId` from its copies and keeps the trace; an old one has no trace and keeps the id.
  const stamped = asString(record.sessionId)
  const author = stamped ? (record._meta ? state.sessionId : stamped) : tracedSession(record)
  // A record that is older than the session's id is a copy.
  if (!author) return !(state.copying || (asNumber(record.timestamp) ?? Infinity) < uuidTime(state.name))
  state.copying = author !== state.sessionId
  if (state.copying) state.forkedFrom = author
  return !state.copying
}

/** Emits the session once its folder is known, and its moves after that. `cd` does not outlive a call here. */
export function followSession(record: JsonObject, entry: Entry<State>): void {
  const { ts, state, sink } = entry
  const cwd = asString(record.cwd)
  if (!cwd || cwd === state.cwd) return
  const isFirst = !state.cwd
  notePlace(entry, cwd)
  if (!isFirst) return
  const { parentSessionId, forkedFrom } = state
  const unclaimed = parentSessionId ? undefined : state.delegated
  sink.emit({ key: 'session', kind: 'session', ts, parentSessionId, unclaimed, forkedFrom })
}

export function readSessionMeta(record: JsonObject, { ts, state, sink }: Entry<State>): void {
  const meta = asObject(record.meta)
  const forkedFrom = asString(meta.forkedFrom)
  const internal = meta.isForkedCompactionSession === true || undefined
  if (forkedFrom) state.forkedFrom = forkedFrom
  if (forkedFrom || internal) sink.emit({ key: 'session', kind: 'session', ts, forkedFrom, internal })
}

/** A sub-agent's records carry an id that appears nowhere else, and the trace of its parent. */
function isSubagentWork(record: JsonObject, state: State): boolean {
  state.parentSessionId ??= tracedSession(record)
  const { sessionId, providerData } = record
  state.copying = sessionId ? sessionId === state.parentSessionId : asObject(providerData).agent === 'cli'
  return !state.copying
}

/** Without the file's name, a copy looks like any other record until a later session takes over. */
function inferSession(record: JsonObject, state: State): boolean {
  const traced = tracedSession(record)
  const author = asString(record.sessionId) || traced
  if (!state.sessionId) {
    state.sessionId = author ?? state.name
    if (!author) state.idFrom = 'guess'
    const { agent = 'cli' } = asObject(record.providerData)
    if (traced && traced !== author && agent !== 'cli')
      Object.assign(state, { delegated: true, parentSessionId: traced })
    return true
  }
  if (!author || author === state.sessionId) return true
  if (state.copiedFrom?.includes(author)) return false

  const isForkNotice = asObject(record.meta).forkedFrom !== undefined
  if (isForkNotice || (state.idFrom === 'records' && record.type !== 'session-meta')) beginFork(state, author)
  return true
}

function beginFork(state: State, sessionId: string): void {
  state.copiedFrom = [...(state.copiedFrom ?? []), state.sessionId!].slice(-MAX_FORK_DEPTH)
  state.forkedFrom = state.sessionId
  Object.assign(state, {
    sessionId,
    idFrom: 'records',
    cwd: undefined,
    place: undefined,
    tokens: undefined,
    calls: [],
    prompts: [],
  })
}

export function tracedSession(record: JsonObject): string | undefined {
  return TRACED_SESSION.exec(asString(asObject(record._meta).baggage) ?? '')?.[1]
}
