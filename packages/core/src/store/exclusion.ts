import { isWindowsPath, isWithin, pathKey } from '@agent-sync/contract'
import picomatch from 'picomatch'
import { expandHome } from '../settings/settings.ts'
import type { DiskView } from './disk.ts'

/** Whether a path lies in an excluded folder, by any spelling, or in a worktree of an excluded repository. */
export function createExclusion(patterns: readonly string[], disk: DiskView): (path: string) => boolean {
  if (patterns.length === 0) return () => false
  const keys = patterns.flatMap((pattern) => {
    const path = expandHome(pattern, disk.home)
    const isAbsolute = path.startsWith('/') || isWindowsPath(path)
    return isAbsolute ? [pathKey(path), pathKey(disk.realPath(path))] : [`**/${pathKey(path.replaceAll('\\', '/'))}`]
  })
  const globs = keys.flatMap((key) => [key, `${key}/**`])
  const matches = picomatch(globs, { dot: true, nonegate: true, windows: false })
  const matchesAnyCase = picomatch(globs, { dot: true, nonegate: true, windows: false, nocase: true })

  function isCovered(path: string): boolean {
    const key = pathKey(path)
    // Taken literally too, since brackets are common in the names of real folders.
    return keys.some((folder) => isWithin(folder, key)) || (isWindowsPath(path) ? matchesAnyCase : matches)(key)
  }

  return (path) => path !== '' && [path, disk.realPath(path), disk.projectOf(path).path].some(isCovered)
}
