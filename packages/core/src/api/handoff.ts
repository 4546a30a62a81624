import { takeOver } from '../coordinate/claims.ts'
import { viewerOf } from '../ingest/register.ts'
import type { Caller } from '../model/caller.ts'
import { findNote } from '../model/notes.ts'
import type { Sync } from '../model/sync.ts'
import { briefSession, type Handoff, type HandoffRequest } from '../query/handoff.ts'
import { receiptOf } from '../query/receipts.ts'

/** A brief of a stored session, from which the caller can carry on. */
export function handoff(sync: Sync, caller: Caller, request: HandoffRequest): Handoff {
  const { session, brief } = briefSession(sync, caller, request)
  if (!request.takeOver) return brief
  const { claims, note: id } = takeOver(sync, caller, session)
  const viewer = viewerOf(sync, caller)
  return { ...brief, takenOver: { claims, note: { id, ...receiptOf(sync, viewer, findNote(viewer, id)) } } }
}
