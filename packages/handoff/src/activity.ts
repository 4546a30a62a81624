import type { Envelope } from '@agent-sync/contract'
import { activityOf as exactActivityOf, type SessionActivity } from '@agent-sync/ledger'

/** A session that was interrupted, or has gone quiet in mid-turn, is `idle`. */
export type Activity = 'working' | 'idle' | 'failed'

/** Needs only a session's last few dozen envelopes, in any order. Record times decide, never a file's. */
export function activityOf(lastEnvelopes: readonly Envelope[], nowMs: number): Activity {
  return simplified(exactActivityOf(lastEnvelopes, nowMs))
}

export function simplified({ activity }: SessionActivity): Activity {
  return activity === 'working' || activity === 'failed' ? activity : 'idle'
}
