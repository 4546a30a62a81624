import { attempt } from '@agent-sync/contract/internal'
import { absolutePaths } from '../coordinate/targets.ts'
import type { Scope } from '../ingest/passes.ts'
import type { Caller } from '../model/caller.ts'
import type { Sync } from '../model/sync.ts'
import { readViewer } from '../model/viewer.ts'
import { boundSession, findSession } from '../query/lookup.ts'
import { WHOLE_PROJECT } from '../query/search.ts'

export interface ScopedRequest {
  all?: boolean | undefined
  session?: string | undefined
  paths?: readonly string[] | undefined
}

/** What a catch-up must cover for this request: the caller's project, those of the paths, and the session that is named or bound. */
export function scopeOfRequest(
  sync: Sync,
  caller: Caller,
  { all, session, paths }: ScopedRequest = {},
): Scope | undefined {
  if (all) return undefined
  const viewer = readViewer(sync, caller)
  // One that is not found yet can only be in a new file, or in one of this project's.
  const named =
    session && session !== WHOLE_PROJECT
      ? attempt(() => findSession(sync, viewer, session, { hidden: true }))
      : undefined
  const others = [named, boundSession(sync, viewer)].flatMap((one) => (one ? sync.bus.sessions.withSubagents(one) : []))
  const ofPaths = absolutePaths(sync, caller, { paths }).flatMap(
    (path) => sync.bus.projects.find(sync.disk.projectOf(path).key)?.id ?? [],
  )
  return { projects: [...viewer.projects, ...ofPaths], sessions: [...viewer.family, ...others].map(({ id }) => id) }
}
