import { leavesRoot, relativePath } from '@agent-sync/workspace'
import picomatch from 'picomatch'

/** Resolves a path against the workspace and through every symlink, whether or not its last parts exist. */
export type RealPath = (path: string) => Promise<string>

export interface Patterns {
  includes: string[]
  excludes: string[]
}

export interface Scope {
  /** The workspace's real path. */
  root: string
  patterns: Patterns
  /** Takes a path relative to the root, with forward slashes. */
  covers: (path: string) => boolean
}

const GLOB_SEGMENT = /[*?]|\{.*,/
const IGNORES_CASE = process.platform === 'win32' || process.platform === 'darwin'
const GIT_FOLDER = /(^|\/)\.git(\/|$)/i

/**
 * Entries are resolved once, before the coder starts, so a symlink that it makes cannot widen them.
 * Throws when they cover nothing, or one lies outside the workspace, where changes cannot be checked.
 */
export async function resolveScope(entries: readonly string[], realPath: RealPath): Promise<Scope> {
  const root = await realPath('.')
  const resolveAll = async (list: string[]) =>
    (await Promise.all(list.map((entry) => patternsOf(entry, root, realPath)))).flat()
  const included = entries.filter((entry) => !entry.startsWith('!'))
  if (included.length === 0) throw new Error('the scope only excludes; add what the coder may change, such as "."')
  const excluded = entries.filter((entry) => entry.startsWith('!')).map((entry) => entry.slice(1))
  const patterns = { includes: await resolveAll(included), excludes: await resolveAll(excluded) }
  if (patterns.includes.every((pattern) => patterns.excludes.includes(pattern) || GIT_FOLDER.test(pattern))) {
    throw new Error('the scope leaves the coder nothing to change')
  }
  return scopeOf(root, patterns)
}

export function scopeOf(root: string, patterns: Patterns): Scope {
  const options = { dot: true, nocase: IGNORES_CASE, nonegate: true, windows: false }
  const [includes, excludes] = [picomatch(patterns.includes, options), picomatch(patterns.excludes, options)]
  return {
    root,
    patterns,
    covers: (path) => path !== '' && !leavesRoot(path) && !GIT_FOLDER.test(path) && includes(path) && !excludes(path),
  }
}

async function patternsOf(entry: string, root: string, realPath: RealPath): Promise<string[]> {
  const segments = entry.split(/[\\/]/)
  const firstGlob = segments.findIndex((segment) => GLOB_SEGMENT.test(segment))
  const globs = firstGlob < 0 ? [] : segments.splice(firstGlob)
  const base = relativePath(root, await realPath(segments.length > 0 ? `${segments.join('/')}/` : '.'))
  if (leavesRoot(base) || globs.includes('..')) {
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
