import { SyncError } from '@agent-sync/contract'
import { type ClaimRequest, makeClaim } from '../coordinate/claims.ts'
import { findingsFor } from '../coordinate/findings.ts'
import { withGit } from '../coordinate/git.ts'
import { assertWritable } from '../model/sync.ts'
import { readViewer } from '../model/viewer.ts'
import { type Involvement, toInvolvement } from '../query/overview/disputes.ts'
import type { Asker } from './asker.ts'

/** Nothing is claimed while other claims are `inTheWay`, unless `force` ends them. */
export function claimForPerson(
  { sync, person }: Asker,
  request: ClaimRequest,
): { isClaimed: boolean; inTheWay: Involvement[] } {
  const { claimed, conflicts } = makeClaim(sync, person.caller, request)
  const events = new Map(conflicts.map(({ event }) => [event.id, event]))
  return {
    isClaimed: claimed.length > 0,
    inTheWay: [...events.values()].map((event) => toInvolvement(sync, person, event)),
  }
}

/** Gives a released claim back to its holder, until the time at which it would have ended. */
export function restoreClaim({ sync }: Asker, id: number): void {
  const { bus } = sync
  assertWritable(sync)
  bus.write(() => {
    const [event] = bus.events.byIds([id])
    if (event?.envelope.kind !== 'claim' || event.envelope.expiresAt <= sync.now())
      throw new SyncError('bad-argument', 'That claim has expired, or is no longer shared.')
    const { endedAt, ...claim } = event.envelope
    if (endedAt === undefined) return
    const holder = readViewer(sync, { participant: claim.participant, sessionId: claim.sessionId, cwd: claim.cwd })
    if (findingsFor(sync, holder, claim, { disk: withGit(sync.disk) }).some(({ rule }) => rule === 'claimed'))
      throw new SyncError('bad-argument', 'Somebody else has claimed it since.')
    bus.amend(event, claim)
  })
}
