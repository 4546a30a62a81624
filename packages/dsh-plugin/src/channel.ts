// What the Sync tab and the host half agree on. The page's bundle holds this file.
import type { Mode } from '@agent-sync/core/internal'

/** Where the host half may answer. Which of them a release allows is found by trying. */
export const SHARED_CHANNEL = { channel: '/api', endpoint: 'agent-sync/ask' }
export const OWN_CHANNEL = { channel: '/agent-sync', endpoint: 'ask' }

/** `ask` and `next` carry a request for core's page API. A channel has one answer for each, so `next` waits for an update. */
export type Message =
  | { to: 'ask'; request: object }
  | { to: 'next'; request: object; subscriber: string }
  | { to: 'status'; request: StatusRequest }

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

interface StatusRequest {
  chat: Chat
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
  /** For the tab's badge: the project's stopped calls that the person has not cleared. */
  stops: number
}
