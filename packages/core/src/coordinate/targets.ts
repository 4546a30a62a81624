import { resolvePath, SyncError } from '@agent-sync/contract'
import type { Caller } from '../model/caller.ts'
import { expandHome } from '../model/settings.ts'
import type { Sync } from '../model/sync.ts'

/** Files, folders or globs, a command, or both. */
export interface Targets {
  paths?: readonly string[]
  command?: string
}

export function absolutePaths(sync: Sync, { cwd }: Caller, { paths = [] }: Targets): string[] {
  return paths.map((path) => resolvePath(cwd, expandHome(path, sync.machine.home)))
}

export function assertTargets(action: string, { paths, command }: Targets): void {
  if (paths?.length || command) return
  throw new SyncError(
    'bad-argument',
    `There is nothing to ${action}. Give paths (files, folders or globs), a command, or both.`,
  )
}
