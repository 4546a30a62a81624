import type { Draft } from '@agent-sync/contract'
import type { CallStatus, ParserState } from '@agent-sync/contract/parser'

export type CallKind = 'command' | 'edit' | 'read' | 'plan' | 'tool'

/** Something that a script does, known only from its text. */
export interface ScriptPart {
  key: string
  kind: 'command' | 'plan'
  /** No other tool call comes before it, so it happened even if the script failed later. */
  first?: true
}

export interface OpenCall {
  id: string
  ts: number
  /** A `poll` is a `write_stdin` or a `wait`: its result belongs to the call that it `follows`. */
  kind: CallKind | 'script' | 'poll'
  follows?: string
  /** How polls name it once it has outlived its call: see `processHandle` and `cellHandle`. */
  handle?: string
  parts?: ScriptPart[]
  /** A deep read leaves its output out: it is ours, or an item has told it. */
  quiet?: true
}

export interface State extends ParserState {
  /** The time of the record being read. */
  ts: number
  calls: OpenCall[]
  /** When the thread was created. Set by its own `session_meta`. */
  createdAt?: number
  /** A revert began this file. */
  reverted?: true
  /** One of Codex's own reviewers. Its transcript repeats the thread that it judges. */
  internal?: true
  /** The records are a copy of the parent's history. Absent in a file that has none. */
  copying?: boolean
  /** Begun by a version whose turns have no ids. */
  beforeTurnIds?: true
  /** Prompts come from the parent agent. */
  subagent?: true
  /** Prompts come from Codex's review command. */
  reviewing?: boolean
  /** The turn leaves no record of the commands that its scripts run. */
  legacy?: boolean
}

const MAX_OPEN_CALLS = 64

export function openCall(state: State, call: OpenCall): void {
  closeCall(state, call.id)
  if (state.calls.push(call) > MAX_OPEN_CALLS) state.calls.shift()
}

export function findCall(state: State, id: unknown): OpenCall | undefined {
  return state.calls.find((call) => call.id === id)
}

export function findByHandle(state: State, handle: string | undefined): OpenCall | undefined {
  return handle === undefined ? undefined : state.calls.findLast((call) => call.handle === handle)
}

export function closeCall(state: State, id: string): OpenCall | undefined {
  const index = state.calls.findIndex((call) => call.id === id)
  return index === -1 ? undefined : state.calls.splice(index, 1)[0]
}

export function processHandle(id: unknown): string | undefined {
  return handleOf('process', id)
}

export function cellHandle(id: unknown): string | undefined {
  return handleOf('cell', id)
}

function handleOf(prefix: string, id: unknown): string | undefined {
  return typeof id === 'number' || typeof id === 'string' ? `${prefix} ${Number(id)}` : undefined
}

/** The draft that ends a call. It leaves text, folder and paths to the call's own draft. */
export function resultOf(kind: CallKind, key: string, ts: number, status: CallStatus, endedAt: number): Draft {
  if (kind === 'plan') return { kind, key, ts, cwd: '', status, items: [] }
  if (kind === 'edit' || kind === 'read') return { kind, key, ts, cwd: '', status, endedAt, paths: [] }
  return { kind, key, ts, cwd: '', status, endedAt }
}
