import type { Sync } from '../model/sync.ts'
import { listProjects } from '../query/status.ts'

/** The project that a page started in this folder shows first. The home folder is none, so there it is the latest. */
export function startProject(sync: Sync, cwd: string): string {
  const { key, path } = sync.disk.projectOf(cwd)
  return (sync.disk.isBroad(key) ? listProjects(sync)[0]?.path : undefined) ?? path
}
