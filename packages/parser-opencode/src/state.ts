import { fileName } from '@agent-sync/contract'
import type { CallState } from '@agent-sync/contract/parser'

export interface State extends CallState {
  sourceId: string
  /** The table of the last header. */
  table?: string
  /** In a fork, the messages before this time are its origin's. */
  ownSince?: number
  /** A hash of the title. */
  title?: string
  /** How many sub-agents have been told of. */
  children: number
  /** The times of the latest prompts, oldest first, and that of the latest message. */
  prompts: number[]
  lastAt: number
  /** The time from which messages are reverted, while they can still be restored. */
  revertedAt?: number
  restores: number
}

export function start(path: string): State {
  return { sourceId: fileName(path), ts: 0, calls: [], children: 0, prompts: [], lastAt: 0, restores: 0 }
}
