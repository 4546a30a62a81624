import type { Envelope } from '@agent-sync/contract'
import type { Disk } from '../disk.ts'
import type { Processes } from './running.ts'

export interface Situation {
  /** The edit or command about to run, or the claim about to be made. Only claims stand in a claim's way, unless `thorough`. */
  intent: Envelope
  /** Merged envelopes of peer sessions: edits, changes, commands, claims, turns and prompts. */
  peers: readonly Envelope[]
  /** Those of earlier, idle chats of the caller's own program. Only their claims and uncommitted work bind it. */
  predecessors?: readonly Envelope[] | undefined
  /** The reads, edits and commands of the caller's own family. */
  own: readonly Envelope[]
  /** Anybody else's edits and commands. They raise no conflict, but can outdate a result or end a process. */
  others?: readonly Envelope[] | undefined
  nowMs: number
  fileWindowMs: number
  commandWindowMs: number
  disk?: Disk | undefined
  processes?: Processes | undefined
  /** Report every peer edit and same command in the window, even if read since, short or out of date. */
  thorough?: boolean | undefined
}

/** A situation with its defaults applied. */
export type Context = Situation & { disk: Disk; processes: Processes; allEvents: readonly Envelope[] }

export interface Conflict {
  rule: 'edited' | 'editing' | 'claimed' | 'running' | 'repeated' | 'discarded' | 'staged' | 'switched' | 'in-use'
  evidence: Envelope
  /** The path or command in dispute, as spelled. */
  subject: string
  /** The command was started, and its outcome is unknown. */
  unsure?: true
  /** With `unsure`, the last sign that it ran. */
  lastSignAt?: number
}
