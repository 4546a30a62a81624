import type { LiveOptions } from '@agent-sync/follower'
import type { Sync } from '../model/sync.ts'
import { scopeOf } from '../model/viewer.ts'

/** Each costs a `stat`. */
const MAX_SESSIONS = 2000
/** Pasted images make a file grow by tens of megabytes at once, and are quick to pass over. */
const MAX_BACKLOG_BYTES = 128 * 1024 * 1024

/** What a catch-up must read so that the gate misses no work in this folder: any old session there may have resumed. */
export function workNear(sync: Sync, cwd: string): LiveOptions {
  const heads = sync.bus.cursors.inProjects(scopeOf(sync, sync.disk.projectOf(cwd)), MAX_SESSIONS)
  return { heads, maxBacklogBytes: MAX_BACKLOG_BYTES }
}
