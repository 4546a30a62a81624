// Which thread a file belongs to, where that thread came from, and which of its records are its own.
import { asNumber, asObject, asString, asTime, type JsonObject, pathKey } from '@agent-sync/contract'
import { hashText, notePlace, type Sink, uuidTime } from '@agent-sync/contract/parser'
import { emitTurn } from './messages.ts'
import { pathOf } from './shell.ts'
import type { Entry, State } from './state.ts'

const IMPORTED_TURN = 'external-import-turn-'
const BEFORE_TURN_IDS = /^0\.\d\d?\./
/** A copy is written in one go. Where turn ids mark its end, a pause matters only when lines were left out. */
const COPY_PAUSE_MS = { withTurnIds: 60_000, without: 500 }

export function readMeta(meta: JsonObject, entry: Entry): void {
  const { state, sink } = entry
  const id = asString(meta.id)
  if (!id) return
  const branch = asString(asObject(meta.git).branch)
  if (state.createdAt !== undefined) {
    // A copy opens with the parent's own line 1, which is all that marks the oldest forks.
    if (id !== state.sessionId) state.copying = true
    // The thread's own is written again when its branch changes.
    else if (branch && state.cwd) notePlace(entry, state.cwd, branch)
    return
  }
  state.createdAt = uuidTime(id) || (asTime(meta.timestamp) ?? state.ts)
  state.sessionId = id
  readFolder(meta, entry, branch)

  const { subagent, internal } = asObject(meta.source)
  const spawn = asObject(asObject(subagent).thread_spawn)
  const spawnedBy = asString(spawn.parent_thread_id)
  const parentSessionId = spawnedBy ?? asString(meta.parent_thread_id)
  const origin = asString(meta.forked_from_id)
  if (parentSessionId) state.delegated = true
  if (!spawnedBy && (subagent || internal)) state.internal = true

  sink.emit({
    kind: 'session',
    key: 'session',
    ts: state.ts,
    title: asString(spawn.agent_path),
    parentSessionId,
    forkedFrom: parentSessionId ? undefined : origin,
    branch,
    internal: state.internal,
  })
  readRevert(id, asObject(meta.history_base), entry)
  if (origin && !meta.history_base && !state.reverted) state.copying = true
  if (BEFORE_TURN_IDS.test(asString(meta.cli_version) ?? '')) state.beforeTurnIds = true
}

/**
 * `history_base.thread_id` is the id of the rollout in which the kept history ends. It is missing when nothing is
 * kept, and older than the thread when only a parent's history is.
 */
function readRevert(threadId: string, base: JsonObject, entry: Entry): void {
  const sourceId = asString(base.thread_id)
  if (sourceId && (sourceId === threadId || uuidTime(sourceId) > uuidTime(threadId)))
    emitTurn({ phase: 'undone', undo: { sourceId, offset: asNumber(base.end_byte_offset) ?? 0 } }, entry)
  else if (entry.state.reverted) emitTurn({ phase: 'undone', undo: { sourceId: threadId, offset: 0 } }, entry)
}

/** A sub-agent's work is only in its own file, which this leads to. */
export function readSpawn(activity: JsonObject, { ts, sink }: Entry): void {
  const childSessionId = activity.kind === 'started' ? asString(activity.agent_thread_id) : undefined
  if (childSessionId) sink.emit({ kind: 'session', key: `child:${childSessionId}`, ts, childSessionId })
}

/** Copied records get the time of the copy, but keep their turn's id, which is older than the thread's. */
export function isCopied(payload: JsonObject, state: State, pauseMs: number): boolean {
  if (typeof payload.turn_id === 'string') state.imported = payload.turn_id.startsWith(IMPORTED_TURN) || undefined
  if (state.imported) return true
  if (state.copying === undefined) return false
  const turnAgeMs = (state.createdAt ?? 0) - uuidTime(payload.turn_id)
  const paused = pauseMs > (state.beforeTurnIds ? COPY_PAUSE_MS.without : COPY_PAUSE_MS.withTurnIds)
  state.copying = Number.isNaN(turnAgeMs) ? state.copying && !paused : turnAgeMs > 0
  return state.copying
}

export function readFolder({ cwd }: JsonObject, entry: Entry, branch?: string): void {
  const folder = pathOf(cwd, '')
  if (folder && pathKey(folder) !== pathKey(entry.state.cwd ?? '')) notePlace(entry, folder, branch)
}

/** A line of `session_index.jsonl`. */
export function readTitle(record: JsonObject, state: State, sink: Sink): void {
  const sessionId = asString(record.id)
  const title = asString(record.thread_name)
  const ts = (state.ts = asTime(record.updated_at) ?? state.ts)
  if (sessionId && title)
    sink.emit({ kind: 'session', key: `title:${ts}:${hashText(title)}`, sessionId, ts, cwd: '', title, renamed: true })
}
