// A quick look, for a process that lives as long as one hook.
import { existsSync, readdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { attempt } from '@agent-sync/contract/internal'
import { copyFiles } from './copy.ts'
import { emptyLook } from './coverage.ts'
import { checkoutAt, findCheckout } from './git/checkout.ts'
import { readStatus, type Status } from './git/status.ts'
import { ignoredAmong, ignoreRules } from './ignored.ts'
import { childPath, isBroad, isUnder, realPath, relativePath, UNDO_SUFFIX } from './paths.ts'
import { runSync, type Task } from './task.ts'
import type { Keeping, Look } from './types.ts'
import { stateAt } from './versions.ts'

export interface LookOptions extends Keeping {
  /** Files that are covered even past the budget, and copied first. Absolute, or relative to the folder. */
  paths?: readonly string[]
  /** Look at `paths` and nothing else. */
  only?: boolean
  /** Epoch milliseconds. The default is two seconds from now. */
  deadline?: number
  /** How many files a look may list. In a checkout, only the uncommitted ones count. */
  maxFiles?: number
  home?: string
}

export type TimedOptions = LookOptions & { deadline: number }

/** What a look lists before any file is read. */
export interface Listing {
  look: Look
  paths: string[]
  status?: Status
}

export const LOOK_MS = 2000
export const MAX_FILES = 5000
/** What the named paths may still take, when listing the rest has used up the time. */
const GRACE_MS = 250

/** Looks at the checkout that holds the folder, or else at the folder's tree. */
export function look(folder: string, options: LookOptions = {}): Look {
  const timed = { ...options, deadline: options.deadline ?? Date.now() + LOOK_MS }
  const root = findCheckout(folder, options)?.root ?? realPath(resolve(folder))
  return runSync(read(runSync(list(root, timed)), namedPaths(root, folder, options), timed))
}

/** A write to a symlink lands in its target, so that is what is looked at. */
export function namedPaths(root: string, folder: string, { paths = [] }: LookOptions): string[] {
  return paths.map((path) => relativePath(root, realPath(resolve(folder, path))))
}

/** A second look lists as the `first` did, so that the two can be compared, even after a `git init`. */
export function* list(root: string, options: TimedOptions, first?: Look['kind']): Task<Listing> {
  const { only, home, deadline, maxFiles = MAX_FILES } = options
  const namedOnly = { look: { ...emptyLook('paths', root), partial: !only }, paths: [] }
  if (only || first === 'paths' || isBroad(root, home)) return namedOnly
  const own = options.store ? [relativePath(root, realPath(resolve(options.store.folder)))] : []
  const checkout = first !== 'tree' && checkoutAt(root)
  const status = checkout ? yield* readStatus(checkout, root, deadline) : 'failed'
  if (status === 'slow') return namedOnly
  if (status === 'failed')
    return listTree({ ...emptyLook('tree', root), ignored: own }, deadline, maxFiles) ?? namedOnly

  const untracked = withinLimit(status.untracked, maxFiles - status.modified.length)
  const ignored = withinLimit([...status.ignored, ...status.repositories], maxFiles)
  if (!untracked || !ignored) return namedOnly
  const unread = [...untracked.crowded, ...ignored.crowded]
  const look: Look = {
    ...namedOnly.look,
    kind: 'git',
    partial: false,
    heads: status.heads,
    unread,
    ignored: [...ignored.paths, ...own],
  }
  const skipped = new Set(own)
  return { look, status, paths: [...status.modified, ...untracked.paths.filter((path) => !isUnder(skipped, path))] }
}

/** Fills in the listing's look, with the `named` paths too. */
export function* read({ look, paths }: Listing, named: string[], options: TimedOptions): Task<Look> {
  const { root } = look
  for (const path of new Set([...named, ...paths])) {
    if (path.endsWith(UNDO_SUFFIX)) continue
    const state = stateAt({ root, path })
    if (state === 'unread') look.unread.push(path)
    else if (typeof state === 'string') look.missing.push(path)
    else look.files.push(state)
  }
  look.partial ||= look.unread.length > 0
  if (isBroad(root, options.home)) for (const file of look.files) file.notKept ??= 'outside'

  const deadline = Math.max(options.deadline, Date.now() + GRACE_MS)
  const [listed, urgent] = [new Set(paths), new Set(named)]
  const unlisted = (some: string[]) => some.filter((path) => !listed.has(path))
  yield* copyFiles(look, look.files, {
    ...options,
    deadlineFor: (path) => (urgent.has(path) ? deadline : options.deadline),
    ignoredAmong: (some) => ignoredAmong(root, unlisted(some), deadline),
  })
  return look
}

/** Undefined past the budget. */
function listTree(look: Look, deadline: number, maxFiles: number): Listing | undefined {
  const isIgnored = ignoreRules(look.root)
  const skipped = new Set(look.ignored)
  const paths: string[] = []
  const folders = ['.']
  for (const folder of folders) {
    const entries = attempt(() => readdirSync(join(look.root, folder), { withFileTypes: true }))
    if (!entries) look.unread.push(folder)
    for (const entry of entries ?? []) {
      const path = childPath(folder, entry.name)
      const isFolder = entry.isDirectory()
      const isRepository = entry.name === '.git' || (isFolder && existsSync(join(look.root, path, '.git')))
      if (skipped.has(path) || isIgnored(path, isFolder)) look.ignored.push(path)
      // Its files are no part of this project, yet a command run here may write them.
      else if (isRepository) (entry.name === '.git' ? look.ignored : look.unread).push(path)
      else (isFolder ? folders : paths).push(path)
      if (paths.length + look.ignored.length > maxFiles || Date.now() > deadline) return undefined
    }
  }
  return { look, paths }
}

/** Leaves out the most crowded top folders, such as a data set, until the rest fits. Undefined if it cannot. */
function withinLimit(paths: string[], limit: number): { paths: string[]; crowded: string[] } | undefined {
  if (paths.length <= limit) return { paths, crowded: [] }
  const groups = [...Map.groupBy(paths, (path) => path.split('/', 1)[0]!)].sort(([, a], [, b]) => a.length - b.length)
  const crowded: string[] = []
  for (let count = paths.length; count > limit;) {
    const [folder, inside = []] = groups.pop() ?? []
    if (folder === undefined || inside.length === 1) return undefined
    crowded.push(folder)
    count -= inside.length
  }
  return { paths: groups.flatMap(([, inside]) => inside), crowded }
}
