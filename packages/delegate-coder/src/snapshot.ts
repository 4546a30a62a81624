// The state of a workspace's files, read without git and without writing anything.
import { createHash } from 'node:crypto'
import { lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync, type Stats } from 'node:fs'
import { posix, resolve } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import type { Change } from './outcome.ts'
import { leavesWorkspace, workspacePath, type Scope } from './scope.ts'

interface FileState {
  /** Differs after any write: no program can set a file's change time back. */
  stamp: string
  /** Tells a real change from a rewrite with the same content. */
  digest?: string
  hashable: boolean
}

export interface Snapshot {
  files: Map<string, FileState>
  /** Files and folders that could not be read, or not within the budget. */
  unread: Set<string>
  /** Where symlinks lead out of the workspace. Those places are read too. */
  linked: Set<string>
}

export interface ScanOptions {
  /** A real path to leave out: the host's own data folder, which it writes all the time. */
  skip?: string
  maxFiles?: number
}

const MAX_FILES = 200_000
const OWN_FILES_MS = 5000
const DEPENDENCIES_MS = 1000
const HASHING_MS = 1000
const MAX_HASHED_BYTES = 1024 * 1024
const SLICE_MS = 10

/** Read last, so that they cannot use up the budget for the project's own files. */
export const DEPENDENCIES = /(^|\/)(node_modules|\.venv|venv|vendor|target|\.next|\.gradle)(?=\/|$)/
/** Written by merely running tests or a linter. */
const CACHES =
  /(^|\/)(__pycache__|\.(pytest|mypy|ruff)_cache|node_modules\/\.(cache|vite|vite-temp)|\.eslintcache|\.DS_Store)$/
/** Even `git status` writes in .git. Hooks, settings, HEAD and local branches are watched. */
const GIT_INTERNALS = /(^|\/)\.git\/((?!(hooks|config|HEAD|refs)(\/|$))|refs\/(?!(heads|tags|stash)(\/|$)))/

export async function takeSnapshot(scope: Scope, options: ScanOptions, previous?: Snapshot): Promise<Snapshot> {
  const snapshot = await readStamps(scope.root, options)
  await addDigests(snapshot, scope, previous)
  return snapshot
}

/** Only paths that both snapshots could read are compared. Shallow paths come first. */
export function compare(before: Snapshot, after: Snapshot): Change[] {
  const changes: Change[] = []
  for (const [path, now] of after.files) {
    const then = before.files.get(path)
    if (then && differs(then, now)) changes.push({ path, kind: 'modified' })
    if (!then && wasRead(before, path)) changes.push({ path, kind: 'added' })
  }
  for (const path of before.files.keys()) {
    if (!after.files.has(path) && wasRead(after, path)) changes.push({ path, kind: 'deleted' })
  }
  return changes.sort((a, b) => depth(a.path) - depth(b.path) || (a.path < b.path ? -1 : 1))
}

export function couldCompare(before: Snapshot, after: Snapshot, path: string): boolean {
  return wasRead(before, path) && wasRead(after, path)
}

function differs(then: FileState, now: FileState): boolean {
  return then.stamp !== now.stamp && (then.digest === undefined || then.digest !== now.digest)
}

/** Whether the file, had it existed, would be in the snapshot. */
function wasRead({ unread, linked }: Snapshot, path: string): boolean {
  return !isUnder(unread, path) && (!leavesWorkspace(path) || isUnder(linked, path))
}

function isUnder(folders: ReadonlySet<string>, path: string): boolean {
  for (let at = path; !folders.has(at); at = posix.dirname(at)) {
    if (at === posix.dirname(at)) return false
  }
  return true
}

function depth(path: string): number {
  return path.split('/').length
}

async function readStamps(root: string, { skip, maxFiles = MAX_FILES }: ScanOptions): Promise<Snapshot> {
  const snapshot: Snapshot = { files: new Map(), unread: new Set(), linked: new Set() }
  const skipped = skip === undefined ? undefined : workspacePath(root, skip)
  // A set visits what is added while it is iterated, once: a queue that symlink loops cannot fill.
  const own = new Set(['.'])
  const last = new Set<string>()

  function visit(path: string): void {
    const file = resolve(root, path)
    const stats = lstatSync(file)
    if (stats.isDirectory()) return listFolder(path, file)
    const target = stats.isSymbolicLink() ? readlinkSync(file) : undefined
    snapshot.files.set(path, stateOf(stats, target))
    if (target !== undefined) followLink(file)
  }

  function listFolder(folder: string, file: string): void {
    for (const name of readdirSync(file)) {
      const path = folder === '.' ? name : `${folder}/${name}`
      if (path === skipped || CACHES.test(path) || GIT_INTERNALS.test(path)) continue
      const queue = last.has(folder) || DEPENDENCIES.test(name) ? last : own
      queue.add(path)
    }
  }

  /** A target inside the workspace is read under its own name anyway. */
  function followLink(link: string): void {
    const target = realTarget(link)
    const path = target === undefined ? '' : workspacePath(root, target)
    if (!leavesWorkspace(path)) return
    snapshot.linked.add(path)
    const holdsWorkspace = path.endsWith('..')
    if (holdsWorkspace) snapshot.unread.add(path)
    else last.add(path)
  }

  for (const [queue, budgetMs] of [
    [own, OWN_FILES_MS],
    [last, DEPENDENCIES_MS],
  ] as const) {
    const left = await forEachWithin(queue, budgetMs, (path) => {
      if (snapshot.files.size >= maxFiles) return void snapshot.unread.add(path)
      try {
        visit(path)
      } catch {
        snapshot.unread.add(path)
      }
    })
    for (const path of left) snapshot.unread.add(path)
  }
  return snapshot
}

function stateOf(stats: Stats, linkTarget: string | undefined): FileState {
  if (linkTarget !== undefined) return { stamp: `link ${linkTarget}`, hashable: false }
  if (!stats.isFile()) return { stamp: 'special', hashable: false }
  const stamp = `${stats.mode} ${stats.size} ${stats.ino} ${stats.mtimeMs} ${stats.ctimeMs}`
  return { stamp, hashable: stats.size <= MAX_HASHED_BYTES }
}

/** Undefined for a link that dangles or loops: there is nothing behind it to watch. */
function realTarget(link: string): string | undefined {
  try {
    return realpathSync.native(link)
  } catch {
    return undefined
  }
}

/** Hashes what is new since `previous`, the scope first. A file with no digest counts as changed once it is written. */
async function addDigests({ files }: Snapshot, scope: Scope, previous?: Snapshot): Promise<void> {
  const inScope: [string, FileState][] = []
  const others: [string, FileState][] = []
  for (const [path, state] of files) {
    const known = previous?.files.get(path)
    if (known?.stamp === state.stamp) state.digest = known.digest
    else if (state.hashable && !DEPENDENCIES.test(path) && !leavesWorkspace(path)) {
      const list = scope.covers(path) ? inScope : others
      list.push([path, state])
    }
  }
  await forEachWithin([...inScope, ...others], HASHING_MS, ([path, state]) => {
    state.digest = digestOf(resolve(scope.root, path))
  })
}

function digestOf(file: string): string | undefined {
  try {
    return createHash('sha1')
      .update(`${lstatSync(file).mode} `)
      .update(readFileSync(file))
      .digest('base64')
  } catch {
    return undefined
  }
}

/**
 * Returns the items that the budget did not reach. Synchronous file calls are much faster than awaited ones,
 * so the work runs in short slices that leave the host responsive.
 */
async function forEachWithin<Item>(items: Iterable<Item>, budgetMs: number, work: (item: Item) => void) {
  const left: Item[] = []
  const deadline = performance.now() + budgetMs
  let sliceEnd = 0
  for (const item of items) {
    const now = performance.now()
    if (now > deadline) {
      left.push(item)
      continue
    }
    work(item)
    if (now < sliceEnd) continue
    await setImmediate()
    sliceEnd = performance.now() + SLICE_MS
  }
  return left
}
