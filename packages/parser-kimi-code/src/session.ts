// Whose log this is, where it works, and how much of it was copied from another session.
import { asObject, asString, asTime, type JsonObject } from '@agent-sync/contract'
import { type CallState, type Entry, hashText, notePlace, type Sidecar } from '@agent-sync/contract/parser'
import { MAIN_AGENT, sessionIdOf, wireAt } from './files.ts'

export interface State extends CallState {
  parentSessionId?: string
  /** A hash of the last title. */
  title?: string
  inTurn?: true
}

/** Sessions of Claude Code, Codex and kimi-cli that were imported. The program's own begin with `session_`. */
const IMPORTED = /^ses_/
const OLD_FOLDER = /current working directory is `([^`\n]+)`/

export function start(path: string): State {
  const { agentId, rootId } = wireAt(path) ?? {}
  const state: State = { ts: 0, calls: [], sessionId: rootId && sessionIdOf(agentId!, rootId) }
  return agentId && agentId !== MAIN_AGENT ? { ...state, parentSessionId: rootId, delegated: true } : state
}

/** Only `state.json` has the title, and says before the end of a fork's copied history that it is one. */
export const sidecar: Sidecar<State> = {
  pathOf(path) {
    const wire = wireAt(path)
    return wire && `${wire.sessionFolder}state.json`
  },
  read({ cwd, workDir, createdAt, updatedAt, forkedFrom, title, titleKind, isCustomTitle }, state, sink) {
    const ts = asTime(createdAt) ?? 0
    const origin = asString(forkedFrom)
    state.cwd ??= asString(cwd ?? workDir)
    if (origin && state.copiedUntil === undefined) {
      state.copiedUntil = ts
      if (!state.delegated) sink.emit({ key: 'fork', kind: 'session', ts, late: true, forkedFrom: origin })
    }

    // Any other title is only the first prompt, or that of the imported session.
    const renamed = isCustomTitle === true
    const isOwn = renamed || (titleKind === 'generated' && !IMPORTED.test(state.sessionId ?? ''))
    if (state.delegated || !isOwn || typeof title !== 'string' || state.title === hashText(title)) return
    state.title = hashText(title)
    const at = Math.max(ts, asTime(updatedAt) ?? 0)
    sink.emit({
      key: `title:${state.title}`,
      kind: 'session',
      ts: at,
      late: true,
      title,
      renamed: renamed || undefined,
    })
  },
}

/** A log that has been taken out of its folder is named after the time at which it began. */
export function readMetadata({ protocol_version }: JsonObject, entry: Entry<State>): void {
  const { ts, state } = entry
  state.sessionId ??= `session_${ts}`
  // An import stamps every record with one time, in the oldest format.
  if (IMPORTED.test(state.parentSessionId ?? state.sessionId) || protocol_version === '1.0')
    state.copiedUntil = Math.max(state.copiedUntil ?? 0, ts + 1)
  // A reader may go from this line straight to the log's end.
  if (state.copiedUntil === undefined && (state.cwd || state.delegated)) emitSession(entry)
}

/** Follows the last copied record. A reader that had no sidecar has taken those for the session's own. */
export function readForked(_record: JsonObject, { ts, state }: Entry<State>): void {
  state.copiedUntil = ts
}

export function readFolder(record: JsonObject, entry: Entry<State>): void {
  const { environmentDisclosure, environmentId = 'local', systemPrompt } = record
  // Older releases name it only to the model.
  const cwd =
    asString(asObject(environmentDisclosure).cwd ?? record.cwd) ?? OLD_FOLDER.exec(asString(systemPrompt) ?? '')?.[1]
  if (!cwd || environmentId !== 'local') return
  if (record.type === 'environment.set_binding' && entry.state.place) notePlace(entry, cwd)
  else if (!entry.state.place) entry.state.cwd = cwd
}

/** Gives the session's envelope with its first work, by when the folder is known. */
export function announce(entry: Entry<State>): void {
  if (entry.state.place) return
  notePlace(entry, entry.state.cwd ?? '')
  emitSession(entry)
}

function emitSession({ ts, state, sink }: Entry<State>): void {
  sink.emit({ key: 'session', kind: 'session', ts, parentSessionId: state.parentSessionId })
}
