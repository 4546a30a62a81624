import type { StoredEvent } from '@agent-sync/bus'
import { lastTime } from '@agent-sync/contract'
import { isWorthTelling, LONG_COMMAND_MS } from '../model/commands.ts'
import type { Sync } from '../model/sync.ts'

/**
 * Urgent for everybody: a note, a claim, a switch of branch, a conclusion, a turn that went wrong, the end of a long command. That
 * a claim has ended is news only to a session that had a digest while it lived, the last of them at `toldAt`.
 */
export function isUrgent(sync: Sync, { envelope, session }: StoredEvent, toldAt = -Infinity): boolean {
  const isRoot = () => sync.bus.sessions.get(session).parent === null
  switch (envelope.kind) {
    case 'note':
      return true
    case 'checkout':
      return envelope.action === 'switch'
    case 'claim':
      return envelope.expiresAt > sync.now() && (envelope.endedAt === undefined || envelope.ts <= toldAt)
    case 'answer':
      return envelope.final === true && isRoot()
    case 'turn':
      return (envelope.phase === 'failed' || envelope.phase === 'aborted') && isRoot()
    case 'command':
      return lastTime(envelope) - envelope.ts >= LONG_COMMAND_MS && isWorthTelling(sync, envelope)
    default:
      return false
  }
}
