import type { Kind } from './envelope.ts'

export const KINDS = [
  'session',
  'prompt',
  'answer',
  'summary',
  'command',
  'edit',
  'change',
  'checkout',
  'read',
  'tool',
  'plan',
  'turn',
  'usage',
  'note',
  'claim',
  'heartbeat',
] as const satisfies Kind[]

/** The `sourceId` of what a hook reported before the transcript did. */
export const HOOK_SOURCE = 'hook'

/** The `sourceId` of what exists in no file: a host's live events, notes and claims. */
export const LIVE_SOURCE = 'live'

export interface SessionRef {
  participant: string
  sessionId: string
}

export function isSameSession(a: SessionRef, b: SessionRef): boolean {
  return a.sessionId === b.sessionId && a.participant === b.participant
}

export function envelopeId({ participant, sessionId }: SessionRef, key: string): string {
  return `${participant}:${sessionId}:${key}`
}
