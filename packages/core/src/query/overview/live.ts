import type { Session } from '@agent-sync/bus'
import { DAY_MS } from '@agent-sync/contract/internal'
import type { SessionActivity } from '../../model/activity.ts'
import { DISMISSED_AT } from '../../model/processes.ts'
import type { Sync } from '../../model/sync.ts'

const SHOWN_MS = DAY_MS

/** At work, silent, failed or dead. The last two count for a day, or until they are dismissed. Pressing Escape is neither. */
export function isLive(
  sync: Sync,
  root: Session,
  state: SessionActivity,
  hasProcess: (root: Session) => boolean | undefined,
) {
  if (state.activity === 'working' || state.lastSignAt !== undefined) return true
  const lastTs = root.lastTs ?? 0
  if (state.activity !== 'failed' && state.idleReason !== 'interrupted') return false
  if (sync.now() - lastTs > SHOWN_MS || (sync.bus.sessions.state(root, DISMISSED_AT) ?? -Infinity) >= lastTs)
    return false
  const wasAborted = () => sync.bus.allEvents.turnsAfter(root.id, lastTs).some(({ kind }) => kind === 'turn')
  return state.activity === 'failed' || (hasProcess(root) === false && !wasAborted())
}
