import { existsSync, readdirSync } from 'node:fs'
import { isWithin, loosePathKey, resolvePath } from '@agent-sync/contract'
import { attempt, isWindowsPath } from '@agent-sync/contract/internal'
import picomatch from 'picomatch'
import type { DiskView } from './disk.ts'
import { expandHome } from './settings.ts'
import type { Sync } from './sync.ts'

const PATH_START = String.raw`(?<![\w./\\])(?:(?:[A-Za-z]:|~|\.\.)[\\/]|/|\\\\(?=[\w.$-]+\\))`
const BARE_PATH = new RegExp(String.raw`${PATH_START}[^\s"'\x60;|&<>,)]{1,300}`, 'g')
/** Up to a quotation mark or the line's end, for a folder with spaces in its name. */
const SPACED_PATH = new RegExp(String.raw`${PATH_START}[^\n"'\x60]{1,300}`, 'g')
/** Anything that could be a relative path: a quoted text, or a word. */
const WORD = /"([^"\n]{1,300})"|'([^'\n]{1,300})'|((?:\\ |[^\s"'`;|&<>,()=]){1,300})/g
const MAX_PATHS = 2000

/** Whether a path lies in an excluded folder, by any spelling, or in a worktree of an excluded repository. */
export function createExclusion(patterns: readonly string[], disk: DiskView): (path: string) => boolean {
  if (patterns.length === 0) return () => false
  const keys = patterns.flatMap((pattern) => keysOf(pattern, disk))
  // Brackets of every kind are common in the names of real folders, so each pattern is also taken with plain ones.
  const globs = keys.flatMap((key) => [key, key.replaceAll(/[()[\]{}]/g, '\\$&')]).flatMap((key) => [key, `${key}/**`])
  const matches = picomatch(globs, { dot: true, nonegate: true, windows: false })

  function isCovered(path: string): boolean {
    const key = folderKey(path)
    return keys.some((folder) => isWithin(folder, key)) || matches(key)
  }

  /** The same place in the main worktree of each repository that holds it, as one holds its submodules. */
  function inMainWorktrees(realPath: string, folder = realPath): string[] {
    const worktree = disk.worktree(folder)
    if (!worktree) return []
    const place = worktree.repository + realPath.slice(worktree.root.length)
    return [place, ...inMainWorktrees(realPath, resolvePath(worktree.root, '..'))]
  }

  return (path) => path !== '' && [path, disk.realPath(path), ...inMainWorktrees(disk.realPath(path))].some(isCovered)
}

/** Whoever excludes all that is in a folder means the folder too: it may itself be the project. */
function keysOf(pattern: string, disk: DiskView): string[] {
  const whole = expandHome(pattern.trim(), disk.home)
  const path = whole.replace(/(?<=[^\\/:])(?:[\\/]+\*{1,2})+[\\/]*$/, '')
  const slashed = isWindowsPath(path) ? path : path.replaceAll('\\', '/')
  if (!slashed.startsWith('/') && !isWindowsPath(path)) return [`**/${loosePathKey(slashed)}`]
  // On Windows, `//nas/share` and Git Bash's `/d/work` are absolute too.
  const folder = resolvePath(disk.home, slashed)
  const named = [folder, ...(path === whole ? [] : linksIn(folder))]
  return [slashed, ...named.map((one) => disk.realPath(one))].map(folderKey)
}

/** A project may only be linked into the folder, and its sessions record its real path. */
function linksIn(folder: string): string[] {
  const entries = attempt(() => readdirSync(folder, { withFileTypes: true })) ?? []
  return entries.filter((entry) => entry.isSymbolicLink()).map(({ name }) => resolvePath(folder, name))
}

/** One key for a folder as Windows and WSL each spell it. */
function folderKey(path: string): string {
  return loosePathKey(path)
    .replace(/^\/{1,2}wsl(?:\$|\.localhost)\/[^/]+/, '')
    .replace(/^\/mnt\/([a-z])(?=\/|$)/, '$1:')
}

/** The paths that a text seems to name, for calls whose arguments no parser understands. */
export function pathsIn(text: string, cwd: string, home: string): string[] {
  // In a script or in JSON, a line break in a string is `\n` and a backslash is doubled.
  const spellings = new Set([text, text.replaceAll(/\\([\\n"'])/g, (_, char: string) => (char === 'n' ? '\n' : char))])
  const paths = [...spellings].flatMap((spelling) => [
    ...(spelling.match(BARE_PATH) ?? []),
    ...(spelling.match(SPACED_PATH) ?? []),
    ...(cwd ? relativePathsIn(spelling, cwd, home) : []),
  ])
  return [...new Set(paths)].slice(0, MAX_PATHS).map((path) => resolvePath(cwd, expandHome(path, home)))
}

/** A word with no separator is a path only if the folder has something of that name. */
function relativePathsIn(text: string, cwd: string, home: string): string[] {
  const words = [...text.matchAll(WORD)].flatMap(([, double, single, bare]) => {
    const quoted = double ?? single
    return quoted === undefined ? bare!.replaceAll('\\ ', ' ') : [quoted, ...relativePathsIn(quoted, cwd, home)]
  })
  return [...new Set(words)]
    .slice(0, MAX_PATHS)
    .filter((word) => /[\\/]/.test(word) || existsSync(resolvePath(cwd, expandHome(word, home))))
}

/** Whether a text names a path in an excluded project. */
export function namesExcluded(sync: Sync, text: string, cwd: string): boolean {
  return sync.settings.exclude.length > 0 && pathsIn(text, cwd, sync.disk.home).some(sync.isExcluded)
}
