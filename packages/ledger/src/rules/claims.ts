import { isWithin } from '@agent-sync/contract'
import { discardsOf, runsOf, writesOf } from '../footprint.ts'
import { overlaps } from '../targets.ts'
import type { Conflict, Context } from './situation.ts'

/** The intent writes, runs or claims what a peer's live claim covers. */
export function claimConflicts({ intent, peers, nowMs, disk }: Context): Conflict[] {
  const claims = peers.filter((peer) => peer.kind === 'claim' && peer.endedAt === undefined && nowMs < peer.expiresAt)
  if (claims.length === 0) return []
  const [writes, discards, runs] = [writesOf(intent, disk), discardsOf(intent, disk), runsOf(intent, disk)]

  return claims.flatMap((evidence) => {
    const held = writesOf(evidence, disk)
    const signatures = new Set(runsOf(evidence, disk).map((run) => run.signature))
    const targets = [
      ...writes.filter((mine) => held.some((theirs) => overlaps(mine, theirs))),
      // A claim somewhere in the tree does not forbid `git stash`: the discard rule guards the peer's actual edits.
      ...discards.filter((mine) => held.some((theirs) => isWithin(theirs.key, mine.key) && overlaps(mine, theirs))),
    ]
    const commands = runs.filter((run) => signatures.has(run.signature)).map((run) => run.words.join(' '))
    return [...targets.map((target) => target.path), ...commands].map((subject): Conflict => ({
      rule: 'claimed',
      evidence,
      subject,
    }))
  })
}
