import { isWithin, resolvePath } from '@agent-sync/contract'
import { isWindowsPath } from '@agent-sync/contract/internal'
import picomatch from 'picomatch'
import { expandBraces } from './braces.ts'
import { type Disk, realKey } from './disk.ts'

/** A file, folder or glob, ready to compare. */
export interface Target {
  /** As spelled. */
  path: string
  /** The real path's key; for a glob, that of its fixed leading folder. */
  key: string
  /** A glob's segments below `key`. */
  pattern?: string[]
  /** Known to be no folder. */
  isFile?: true
}

/** More would let one segment's regular expression run for long. */
const MAX_STARS = 4
const MAX_GLOB_SEGMENTS = 32
const WILDCARD = /[*?]/

export function fileTarget(path: string, disk: Disk): Target {
  return { path, key: realKey(path, disk), isFile: true }
}

/** Only `*` and `?` make a glob, since brackets are common in real names: `app/[id]/page.tsx`. */
export function pathTarget(path: string, disk: Disk): Target {
  const isWindows = isWindowsPath(path)
  const native = isWindows ? resolvePath('', path) : path
  const plain = isWindows ? native.replaceAll('\\', '/') : path
  const wildcard = plain.search(WILDCARD)
  if (wildcard < 0) return { path, key: realKey(path, disk) }
  const start = plain.lastIndexOf('/', wildcard) + 1
  const glob = isWindows ? plain.slice(start).toLowerCase() : plain.slice(start)
  const folder = resolvePath('', native.slice(0, start))
  return { path, key: realKey(folder, disk), pattern: glob.normalize().split('/').filter(Boolean) }
}

/** The key of the worktree that a target lies in. */
export function worktreeKey(target: Target, disk: Disk): string | undefined {
  const real = disk.realPath?.(target.path) ?? target.path
  const folder = target.pattern ? target.key : target.isFile ? resolvePath(real, '..') : real
  const root = disk.worktreeOf?.(folder)
  return root === undefined ? undefined : realKey(root, disk)
}

/** Whether some file could belong to both. */
export function overlaps(a: Target, b: Target): boolean {
  const [outer, inner] = a.key.length <= b.key.length ? [a, b] : [b, a]
  if (!isWithin(outer.key, inner.key)) return false
  if (!outer.pattern) return true
  const below = [...inner.key.slice(outer.key.length).split('/').filter(Boolean), ...(inner.pattern ?? [])]
  if (below.length === 0) return true
  if (outer.pattern.length > MAX_GLOB_SEGMENTS || below.length > MAX_GLOB_SEGMENTS) return false
  return segmentsMeet(outer.pattern, below, !inner.isFile)
}

/** Tells whether a file belongs to any of these files, folders and globs. */
export function createFileFilter(paths: readonly string[], disk: Disk = {}): (file: string) => boolean {
  const targets = paths.flatMap((path) => [path, ...(expandBraces(path) ?? [])]).map((path) => pathTarget(path, disk))
  return (path) => {
    const file = fileTarget(path, disk)
    return targets.some((target) => target.key.length <= file.key.length && overlaps(target, file))
  }
}

/** Of two overlapping targets, the one that says more exactly which file is meant. */
export function narrower(a: Target, b: Target): Target {
  if (a.key !== b.key) return a.key.length > b.key.length ? a : b
  return b.pattern && !a.pattern ? b : a
}

/** A side that ends early still meets the other if its last name may be a folder. */
function segmentsMeet(a: readonly string[], b: readonly string[], bMayBeFolder: boolean): boolean {
  const tried = new Set<string>()
  const meet = (i: number, j: number): boolean => {
    if (tried.has(`${i} ${j}`)) return false
    tried.add(`${i} ${j}`)
    const [x, y] = [a[i], b[j]]
    if (x === undefined && y === undefined) return true
    if (x === '**' && meet(i + 1, j)) return true
    if (y === '**' && meet(i, j + 1)) return true
    if (x === undefined) return mayBeFolder(a.at(-1)!)
    if (y === undefined) return bMayBeFolder && mayBeFolder(b.at(-1)!)
    if (x === '**') return meet(i, j + 1)
    if (y === '**') return meet(i + 1, j)
    return namesMeet(x, y) && meet(i + 1, j + 1)
  }
  return meet(0, 0)
}

function mayBeFolder(name: string): boolean {
  return name.lastIndexOf('.') <= 0
}

function namesMeet(a: string, b: string): boolean {
  if (!WILDCARD.test(a)) return WILDCARD.test(b) ? matches(b, a) : a === b
  if (!WILDCARD.test(b)) return matches(a, b)
  const [x, y] = [a.split(WILDCARD), b.split(WILDCARD)]
  const [endX, endY] = [x.at(-1)!, y.at(-1)!]
  return (x[0]!.startsWith(y[0]!) || y[0]!.startsWith(x[0]!)) && (endX.endsWith(endY) || endY.endsWith(endX))
}

let last: { glob: string; test: (name: string) => boolean } | undefined

function matches(glob: string, name: string): boolean {
  if (glob.length > 255 || name.length > 255 || glob.split('*').length > MAX_STARS + 1) return false
  if (last?.glob !== glob) {
    const escaped = glob.replace(/[()[\]{}|+\\"]/g, '\\$&')
    last = { glob, test: picomatch(escaped, { dot: true, nonegate: true, noextglob: true, windows: false }) }
  }
  return last.test(name)
}
