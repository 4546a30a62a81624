import { envelopeId } from '@agent-sync/contract'
import type { CallState, Entry as EntryOf, OpenCall } from '@agent-sync/contract/parser'

/** A call that a script makes, known only from its text. */
export interface ScriptPart extends OpenCall {
  /** No other tool call comes before it, so it happened even if the script failed later. */
  first?: true
}

export interface Call extends OpenCall {
  /** Makes it a script. */
  parts?: ScriptPart[]
}

export type Entry = EntryOf<State>

export interface State extends CallState<Call> {
  /** When the thread was created. Set by its own `session_meta`. */
  createdAt?: number
  /** A revert began this file. */
  reverted?: true
  /** One of Codex's own reviewers. Its transcript repeats the thread that it judges. */
  internal?: true
  /** The records are a copy of the parent's history. Absent in a file that has none. */
  copying?: boolean
  /** The turn was imported from another program, whose session it belongs to. */
  imported?: boolean
  /** A hash of the goal. */
  goal?: string
  /** Begun by a version whose turns have no ids. */
  beforeTurnIds?: true
  /** Prompts come from Codex's review command. */
  reviewing?: boolean
  /** The turn leaves no record of the commands that its scripts run. */
  legacy?: boolean
}

export const PARTICIPANT = 'codex'

export function scriptId({ state }: Entry, script: Call): string {
  return envelopeId({ participant: PARTICIPANT, sessionId: state.sessionId ?? '' }, script.id)
}

/** Processes and script cells are numbered apart. */
export function handleOf(sort: 'process' | 'cell', id: unknown): string | undefined {
  return typeof id === 'number' || typeof id === 'string' ? `${sort} ${Number(id)}` : undefined
}
