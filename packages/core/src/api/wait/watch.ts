import type { Session } from '@agent-sync/bus'
import { activityOfFamily } from '../../model/activity.ts'
import { nameOf } from '../../model/names.ts'
import { processesOf } from '../../model/processes.ts'
import type { Sync } from '../../model/sync.ts'
import type { Viewer } from '../../model/viewer.ts'

export interface WaitResult {
  /**
   * `finished`, `replied` and `released` are what was waited for. `peer-gone`: its program has ended, or it no longer
   * shares. `note`: one has come for the waiter. `deadlock`: the peer waits for the waiter.
   */
  outcome: 'finished' | 'replied' | 'released' | 'unanswered' | 'peer-gone' | 'note' | 'deadlock' | 'timeout'
  /** What happened, in words. */
  text: string
  /** Of a command, where it is known and is the command's own. */
  exitCode?: number | undefined
  /** The start and the end of what a command printed. */
  output?: string | undefined
  reply?: { id: string; text: string }
}

/** How a wait stands. */
export type Progress =
  | (WaitResult & {
      /** A record that says more may be on its way. */
      isEarly?: boolean
    })
  | {
      outcome?: undefined
      /** How things stand. */
      text: string
      /** Whose move it is. */
      peer?: Session
    }

/** Checks on the thing that is waited for. */
export type Watch = (viewer: Viewer) => Progress

export const NO_LONGER_SHARED: WaitResult = {
  outcome: 'peer-gone',
  text: 'What you waited for is no longer shared, so its outcome is unknown.',
}

/** Tells a peer that has died from one that had finished and left before the wait, and may be resumed. */
export function createDeathTest(sync: Sync): (peer: Session) => boolean {
  const seenAlive = new Set<number>()
  return (peer) => {
    const isLive = processesOf(sync).isLive(peer)
    if (isLive) seenAlive.add(peer.id)
    return isLive === false && (seenAlive.has(peer.id) || activityOfFamily(sync, peer).idleReason === 'interrupted')
  }
}

export function gone(sync: Sync, peer: Session, rest: string): WaitResult {
  return { outcome: 'peer-gone', text: `The program behind ${nameOf(sync, peer)} has ended. ${rest}` }
}
