// What the Sync tab and the host half agree on. The page's bundle holds this file.
import type { Mode } from '@agent-sync/core/internal'

/** Where the host half may answer. Which of them a release allows is found by trying. */
export const SHARED_CHANNEL = { channel: '/api', endpoint: 'agent-sync/ask' }
export const OWN_CHANNEL = { channel: '/agent-sync', endpoint: 'ask' }

/** DSH's client cannot parse an error of ours, so a failure travels as a value too. */
export type Reply = { value: unknown } | { error: string }

export interface ChatMode {
  mode: Mode
  /** Null for everybody. */
  participants: string[] | null
}

export interface CommandAnswer {
  kind: 'success' | 'error'
  text: string
}

export interface Chat {
  sessionId: string
  cwd: string
}

export interface StatusRequest {
  language: string
  /** The blank chat that the page has just left for this one. */
  movedFrom?: Chat
}

/** What the line above the composer shows. */
export interface Status {
  /** Absent while the store does not work. */
  chat?: ChatMode
  /** That of the last `/sync` since the chat's last turn. */
  answer?: CommandAnswer
}
