import { inspect } from '../coordinate/check.ts'
import { type ClaimRequest, makeClaim } from '../coordinate/claims.ts'
import { assertTargets, type Targets } from '../coordinate/targets.ts'
import { viewerOf } from '../ingest/register.ts'
import type { Caller } from '../model/caller.ts'
import type { Sync } from '../model/sync.ts'
import { assertHears } from '../model/viewer.ts'
import { type CheckResult, type ClaimResult, gapText } from '../text/claims.ts'
import { toEvidence } from '../text/evidence.ts'

const MAX_GAPS = 5

/** Every peer edit, claim and same command in the window. It changes nothing. */
export function check(sync: Sync, caller: Caller, targets: Targets): CheckResult {
  assertTargets('check', targets)
  const viewer = viewerOf(sync, caller)
  assertHears(viewer)
  const { findings, gaps } = inspect(sync, viewer, targets)
  const unseen = [...new Set(gaps.map((gap) => gapText(sync, gap, caller.cwd)))].slice(0, MAX_GAPS)
  return { conflicts: toEvidence(sync, viewer, findings), ...(unseen.length > 0 && { unseen }) }
}

/** All of the targets or none. Claiming one's own again renews it. */
export function claim(sync: Sync, caller: Caller, request: ClaimRequest): ClaimResult {
  const result = makeClaim(sync, caller, request)
  return { ...result, conflicts: toEvidence(sync, viewerOf(sync, caller), result.conflicts) }
}
