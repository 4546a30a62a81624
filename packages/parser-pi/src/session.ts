// Whose file this is, and which of its records are a fork's copy of another session's.
import { asNumber, asObject, asString, type JsonObject } from '@agent-sync/contract'
import { type CallState, type Entry, hashText, notePlace } from '@agent-sync/contract/parser'
import { sessionIdOf } from './files.ts'
import type { Tree } from './tree.ts'

export const PARTICIPANT = 'pi'

export interface State extends CallState, Tree {
  /** When a fork was made. */
  forkedAt?: number
  /** The time that the last response bears, which the extension knows it by too. */
  responseId?: string
  /** The time of the result that the turn has yet to go on from. */
  resultAt?: number
  /** This release logs how long a response took, and so also each call that it has run. */
  isTimed?: boolean
}

export function start(path: string): State {
  return { ts: 0, calls: [], turns: [''], sessionId: sessionIdOf(path) }
}

export function readHeader(header: JsonObject, entry: Entry<State>): void {
  const { ts, state, sink } = entry
  const origin = asString(header.parentSession)
  state.sessionId = asString(header.id) || state.sessionId
  // Version 1 names the origin's file too, but there a file's name need not hold its session's id.
  state.forkedAt = origin || header.branchedFrom ? ts : undefined
  notePlace(entry, asString(header.cwd) ?? '')
  sink.emit({ key: 'session', kind: 'session', ts, forkedFrom: origin && sessionIdOf(origin) })
}

/** Copies keep their times. Version 1 stamps them afresh, but not the messages in them. */
export function isCopy({ message }: JsonObject, { ts, state }: Entry<State>): boolean {
  return state.forkedAt !== undefined && Math.min(ts, asNumber(asObject(message).timestamp) ?? ts) < state.forkedAt
}

/** Version 1 has no ids, and pi adds random ones when it opens such a file. So a key comes from the time and the text. */
export function keyedBy(text: string, entry: Entry<State>): Entry<State> {
  return { ...entry, id: `${entry.ts}-${hashText(text)}` }
}
