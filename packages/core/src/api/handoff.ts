import { takeOver } from '../coordinate/claims.ts'
import type { Caller } from '../model/caller.ts'
import type { Sync } from '../model/sync.ts'
import { briefSession, type Handoff, type HandoffRequest } from '../query/handoff.ts'

/** A brief of a stored session, from which the caller can carry on. */
export function handoff(sync: Sync, caller: Caller, request: HandoffRequest): Handoff {
  const { session, brief } = briefSession(sync, caller, request)
  return request.takeOver ? { ...brief, takenOver: takeOver(sync, caller, session) } : brief
}
