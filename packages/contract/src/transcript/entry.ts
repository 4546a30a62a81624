// WorkBuddy and Claude Code write different records about the same kind of conversation, with the same tools and tags.
// This folder holds what follows once a record has been understood.
import type { ParserState, Sink } from '../adapter.ts'

export interface OpenCall {
  id: string
  /** `unlisted` for a call that has no envelope, but whose result matters. */
  kind: 'command' | 'edit' | 'read' | 'tool' | 'plan' | 'unlisted'
  ts: number
  /** What it prints is ours. */
  own?: true
  /** The host's name for a command that runs on in the background. */
  taskId?: string
  /** The background command that this call looks at or stops. */
  about?: { taskId: string; stops: boolean }
}

export interface TranscriptState extends ParserState {
  /** The last record time seen. */
  ts: number
  /** Oldest first. */
  calls: OpenCall[]
  /** Makes the file a sub-agent's. */
  delegated?: true
  /** The totals, and the time of the last response in them. */
  tokens?: { input: number; output: number; ts: number }
}

/** The record being read. */
export interface Entry<State extends TranscriptState = TranscriptState> {
  /** The same whenever the record is written again. */
  id: string
  ts: number
  state: State
  sink: Sink
}
