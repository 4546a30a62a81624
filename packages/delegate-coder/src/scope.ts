import { relative, sep } from 'node:path'
import picomatch from 'picomatch'

/** Resolves a path against the workspace and through every symlink, whether or not its last parts exist. */
export type RealPath = (path: string) => Promise<string>

export interface Scope {
  /** The workspace's real path. */
  root: string
  /** Takes a path as `workspacePath` gives it. */
  covers(path: string): boolean
}

const GLOB_SEGMENT = /[*?]|\{.*,/
const IGNORES_CASE = process.platform === 'win32' || process.platform === 'darwin'
const GIT_FOLDER = /(^|\/)\.git(\/|$)/i

export function workspacePath(root: string, realPath: string): string {
  return relative(root, realPath).split(sep).join('/')
}

/** On Windows, a path on another drive has no relative form. */
export function leavesWorkspace(path: string): boolean {
  return /^(\.\.(\/|$)|[a-z]:\/|\/)/i.test(path)
}

/**
 * Entries are resolved once, before the coder starts, so a symlink that it makes cannot widen them.
 * Throws when an entry lies outside the workspace, where changes cannot be checked.
 */
export async function resolveScope(entries: readonly string[], realPath: RealPath): Promise<Scope> {
  const root = await realPath('.')
  const matcher = async (list: string[]) => {
    const patterns = await Promise.all(list.map((entry) => patternsOf(entry, root, realPath)))
    return picomatch(patterns.flat(), { dot: true, nocase: IGNORES_CASE, nonegate: true, windows: false })
  }
  const includes = await matcher(entries.filter((entry) => !entry.startsWith('!')))
  const excludes = await matcher(entries.filter((entry) => entry.startsWith('!')).map((entry) => entry.slice(1)))
  return {
    root,
    covers: (path) => !leavesWorkspace(path) && !GIT_FOLDER.test(path) && includes(path) && !excludes(path),
  }
}

async function patternsOf(entry: string, root: string, realPath: RealPath): Promise<string[]> {
  const segments = entry.split(/[\\/]/)
  const firstGlob = segments.findIndex((segment) => GLOB_SEGMENT.test(segment))
  const globs = firstGlob < 0 ? [] : segments.splice(firstGlob)
  const base = workspacePath(root, await realPath(segments.length > 0 ? `${segments.join('/')}/` : '.'))
  if (leavesWorkspace(base) || globs.includes('..')) {
    throw new Error(`the scope entry "${entry}" leads outside the workspace ${root}`)
  }
  // Brackets and parentheses are literal: they name real folders, such as app/(shop)/[id].
  const parts = [escape(base, /[[\](){}*?!+@|^$]/g), ...globs.map((glob) => escape(glob, /[[\]()!+@|^$]/g))]
  const pattern = parts.filter(Boolean).join('/')
  return pattern === '' ? ['**'] : [pattern, `${pattern}/**/*`]
}

function escape(text: string, special: RegExp): string {
  return text.replace(special, '\\$&')
}
