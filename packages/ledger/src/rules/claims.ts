import { isWithin } from '@agent-sync/contract'
import type { Disk } from '../disk.ts'
import { analysisOf, type GitScope, gitScopesOf, runsOf, writesOf } from '../footprint.ts'
import { narrower, overlaps, pathTarget, type Target } from '../targets.ts'
import { hitsUncommitted, reaches } from './git.ts'
import type { Conflict, Context } from './situation.ts'

/** The intent writes, runs or claims what a peer's live claim covers, or applies git to it. */
export function claimConflicts({ intent, peers, predecessors = [], nowMs, disk }: Context): Conflict[] {
  const claims = [...peers, ...predecessors].filter(
    (peer) => peer.kind === 'claim' && peer.endedAt === undefined && nowMs < peer.expiresAt,
  )
  if (claims.length === 0) return []
  const [writes, scopes, runs] = [writesOf(intent, disk), gitScopesOf(intent, disk), runsOf(intent, disk)]
  const formatted = intent.kind === 'command' ? analysisOf(intent, disk).formatted : []
  const folders = formatted.map((path) => pathTarget(path, disk))

  return claims.flatMap((evidence) => {
    const held = writesOf(evidence, disk)
    const signatures = new Set(runsOf(evidence, disk).map((run) => run.signature))
    const targets = [
      ...writes.filter((mine) => held.some((theirs) => overlaps(mine, theirs))),
      ...folders.filter((mine) => held.some((theirs) => covers(theirs, mine))),
      ...scopes.flatMap((mine) =>
        held.filter((theirs) => forbids(theirs, mine, disk)).map((theirs) => narrower(mine, theirs)),
      ),
    ]
    const commands = runs.filter((run) => signatures.has(run.signature)).map((run) => run.words.join(' '))
    return [...targets.map((target) => target.path), ...commands].map((subject): Conflict => ({
      rule: 'claimed',
      evidence,
      subject,
    }))
  })
}

/** Whether all of a file or folder is claimed. */
function covers(claimed: Target, target: Target): boolean {
  const isWhole = claimed.pattern?.every((segment) => /^\*+$/.test(segment)) ?? true
  return isWhole && isWithin(claimed.key, target.key) && overlaps(claimed, target)
}

/** A claim on part of the tree forbids a switch, and any other git call that would hit one of its files. */
function forbids(claimed: Target, scope: GitScope, disk: Disk): boolean {
  if (covers(claimed, scope)) return true
  if (scope.action === 'commit' || !reaches(scope, claimed, disk)) return false
  return scope.action === 'switch' ? scope.hits.length > 0 : hitsUncommitted(scope, claimed, disk)
}
