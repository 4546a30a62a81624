import { realpathSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, join, posix, relative, resolve, sep } from 'node:path'
import { attempt } from '@agent-sync/contract/internal'

/** Folders that a package manager or a build fills. */
export const DEPENDENCIES = /(^|\/)(node_modules|\.venv|venv|vendor|target|\.next|\.gradle)(?=\/|$)/
/** Written by merely running tests or a linter. */
export const CACHES =
  /(^|\/)(__pycache__|\.(pytest|mypy|ruff)_cache|node_modules\/\.(cache|vite|vite-temp)|\.eslintcache|\.DS_Store)(?=\/|$)/
export const GIT_FOLDER = /(^|\/)\.git(\/|$)/i
/** Ends the name of a file that an undo is still writing. */
export const UNDO_SUFFIX = '.agent-sync-undo'

/** The path from `root` to `file`, with forward slashes. */
export function relativePath(root: string, file: string): string {
  return spelled(relative(root, file).split(sep).join('/'))
}

export function childPath(folder: string, name: string): string {
  return spelled(folder === '.' ? name : `${folder}/${name}`)
}

/** On macOS the composed and decomposed forms of a name are one file, and git gives the composed one. */
function spelled(path: string): string {
  return process.platform === 'darwin' ? path.normalize() : path
}

/** Takes what `relativePath` gives. On Windows, a path on another drive has no relative form. */
export function leavesRoot(path: string): boolean {
  return /^(\.\.(\/|$)|[a-z]:\/|\/)/i.test(path)
}

export function isUnder(folders: ReadonlySet<string>, path: string): boolean {
  if (folders.size === 0) return false
  for (let at = path; !folders.has(at); at = posix.dirname(at)) {
    if (at === posix.dirname(at)) return false
  }
  return true
}

/** For a path that does not exist, that of its nearest existing folder with the rest appended. */
export function realPath(path: string): string {
  const parent = dirname(path)
  return attempt(() => realpathSync.native(path)) ?? (parent === path ? path : join(realPath(parent), basename(path)))
}

/** Whether a real path is the home folder, one above it or a root: it holds many projects, and is none. */
export function isBroad(folder: string, home = homedir()): boolean {
  return dirname(folder) === folder || !leavesRoot(relativePath(folder, realPath(resolve(home))))
}

export function shallowFirst(a: { path: string }, b: { path: string }): number {
  return a.path.split('/').length - b.path.split('/').length || (a.path < b.path ? -1 : 1)
}
