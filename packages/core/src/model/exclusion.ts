import { isWithin, loosePathKey, resolvePath } from '@agent-sync/contract'
import { isWindowsPath } from '@agent-sync/contract/internal'
import picomatch from 'picomatch'
import type { DiskView } from './disk.ts'
import { expandHome } from './settings.ts'

const PATH_START = String.raw`(?<![\w./\\])(?:(?:[A-Za-z]:|~|\.\.)[\\/]|/|\\\\(?=[\w.$-]+\\))`
const BARE_PATH = new RegExp(String.raw`${PATH_START}[^\s"'\x60;|&<>,)]{1,300}`, 'g')
/** Up to a quotation mark or the line's end, for a folder with spaces in its name. */
const SPACED_PATH = new RegExp(String.raw`${PATH_START}[^\n"'\x60]{1,300}`, 'g')
const MAX_PATHS = 200

/** Whether a path lies in an excluded folder, by any spelling, or in a worktree of an excluded repository. */
export function createExclusion(patterns: readonly string[], disk: DiskView): (path: string) => boolean {
  if (patterns.length === 0) return () => false
  const keys = patterns.flatMap((pattern) => {
    const path = expandHome(pattern, disk.home)
    if (!path.startsWith('/') && !isWindowsPath(path)) return `**/${loosePathKey(path.replaceAll('\\', '/'))}`
    // On Windows, `//nas/share` and Git Bash's `/d/work` are absolute too.
    return [path, disk.realPath(resolvePath(disk.home, path))].map(loosePathKey)
  })
  // Brackets of every kind are common in the names of real folders, so each pattern is also taken with plain ones.
  const globs = keys.flatMap((key) => [key, key.replaceAll(/[()[\]{}]/g, '\\$&')]).flatMap((key) => [key, `${key}/**`])
  const matches = picomatch(globs, { dot: true, nonegate: true, windows: false })

  function isCovered(path: string): boolean {
    const key = loosePathKey(path)
    return keys.some((folder) => isWithin(folder, key)) || matches(key)
  }

  /** The same place in the repository's main worktree. */
  function inMainWorktree(path: string): string {
    const realPath = disk.realPath(path)
    const worktree = disk.worktree(realPath)
    return worktree ? worktree.repository + realPath.slice(worktree.root.length) : realPath
  }

  return (path) => path !== '' && [path, disk.realPath(path), inMainWorktree(path)].some(isCovered)
}

/** The paths that a text seems to name, for calls whose arguments no parser understands. */
export function pathsIn(text: string, cwd: string, home: string): string[] {
  // In a script or in JSON, a line break in a string is `\n` and a backslash is doubled.
  const spellings = new Set([text, text.replaceAll(/\\([\\n"'])/g, (_, char: string) => (char === 'n' ? '\n' : char))])
  const paths = [...spellings].flatMap((spelling) => [
    ...(spelling.match(BARE_PATH) ?? []),
    ...(spelling.match(SPACED_PATH) ?? []),
  ])
  return [...new Set(paths)].slice(0, MAX_PATHS).map((path) => resolvePath(cwd, expandHome(path, home)))
}
