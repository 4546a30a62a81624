// A thorough look, for a process that lives on and must stay responsive.
import { resolve } from 'node:path'
import { copyFiles } from './copy.ts'
import { covers, emptyLook, indexOf } from './coverage.ts'
import { findCheckout } from './git/checkout.ts'
import { readStatus, type Status } from './git/status.ts'
import { headOf, versionsAt } from './git/versions.ts'
import { ignoredAmong } from './ignored.ts'
import { DEPENDENCIES, isBroad, isUnder, leavesRoot, realPath, relativePath, shallowFirst } from './paths.ts'
import { idOf, type Store } from './store.ts'
import { runAsync, type Task } from './task.ts'
import { withEndingsOf } from './text.ts'
import type { Change, FileState, Keeping, Look, Version } from './types.ts'
import { changeOf, contentOf, isSame, keep, readContent, refusalOf } from './versions.ts'
import { walk } from './walk.ts'

export interface CheckpointOptions extends Keeping {
  /** Takes a relative path. These files are copied even when git has them, and before others that it lacks. */
  inScope?: (path: string) => boolean
  /** An earlier checkpoint of the folder. What has not been written since is not read again. */
  previous?: Look
  /** A folder to leave out, such as one that the host writes all the time. The store's always is. */
  skip?: string
  maxFiles?: number
  home?: string
}

const MAX_FILES = 200_000
const GIT_MS = 5000
const COPYING_MS = 5000
const HASHING_MS = 1000
/** Those that say nothing against reading the file for its hash. */
const HASHABLE = new Set<Version['notKept']>(['ignored', 'credential', 'committed', 'budget', 'off'])

/** Notes every file under the folder, and copies the uncommitted ones and those in scope. */
export function checkpoint(folder: string, options: CheckpointOptions = {}): Promise<Look> {
  return runAsync(take(realPath(resolve(folder)), options))
}

/** Compares the paths that both could read, as they were on disk. Shallow paths come first. */
export function compareCheckpoints(before: Look, after: Look, keeping: Keeping = {}): Promise<Change[]> {
  return runAsync(compare(before, after, keeping))
}

function* take(root: string, options: CheckpointOptions): Task<Look> {
  const { store, skip, home, inScope = () => false, maxFiles = MAX_FILES } = options
  const look = emptyLook('checkpoint', root)
  const skipped = [skip, store?.folder].flatMap((folder) =>
    folder ? relativePath(root, realPath(resolve(folder))) : [],
  )
  yield* walk(look, new Set(skipped), maxFiles)
  look.partial = look.unread.length > 0

  // Asked after the walk, so that a file written meanwhile does not pass for committed.
  const checkout = store && findCheckout(root, { home })
  const answer = checkout && (yield* readStatus(checkout, root, Date.now() + GIT_MS))
  const status = typeof answer === 'object' ? answer : undefined
  look.heads = status?.heads ?? []
  const reasonFor = isBroad(root, home) ? () => 'outside' as const : reasonsFrom(status)

  // Work that exists nowhere else comes first.
  const queues: Record<'scoped' | 'other' | 'committed', FileState[]> = { scoped: [], other: [], committed: [] }
  for (const file of look.files) {
    const reason = file.notKept ?? refusalOf({ root, path: file.path }, options) ?? reasonFor(file.path)
    if (!reason) queues[inScope(file.path) ? 'scoped' : 'other'].push(file)
    else if (reason === 'committed' && inScope(file.path)) queues.committed.push(file)
    else file.notKept = reason
    yield
  }
  const deadline = Date.now() + COPYING_MS
  yield* copyFiles(look, Object.values(queues).flat(), {
    ...options,
    deadlineFor: () => deadline,
    ignoredAmong: (paths) => ignoredAmong(root, paths, deadline),
  })
  for (const file of queues.committed) if (file.notKept === 'budget') file.notKept = 'committed'
  yield* addHashes(look, options)
  return look
}

/** Why a path needs no copy, as far as git's status tells. */
function reasonsFrom(status: Status | undefined): (path: string) => Version['notKept'] {
  if (!status) return (path) => (DEPENDENCIES.test(path) ? 'ignored' : undefined)
  const uncommitted = new Set([...status.modified, ...status.untracked, ...status.repositories])
  // When the root itself is ignored, git names it or a folder above it.
  const ignored = new Set(status.ignored.map((path) => (/^(\.\.(\/|$))*$/.test(path) ? '.' : path)))
  return (path) => (isUnder(uncommitted, path) ? undefined : isUnder(ignored, path) ? 'ignored' : 'committed')
}

/** A hash tells a real change from a rewrite with the same content, also where there is no copy. */
function* addHashes({ root, files }: Look, { previous, inScope }: CheckpointOptions): Task<void> {
  const earlier = previous && indexOf(previous).files
  const scoped: FileState[] = []
  const other: FileState[] = []
  for (const file of files) {
    yield
    if (file.id || !HASHABLE.has(file.notKept)) continue
    const known = earlier?.get(file.path)
    if (known?.stamp === file.stamp && !known.racy) Object.assign(file, known.id && { id: known.id })
    else if (!DEPENDENCIES.test(file.path) && !leavesRoot(file.path)) (inScope?.(file.path) ? scoped : other).push(file)
  }
  const deadline = Date.now() + HASHING_MS
  for (const file of [...scoped, ...other]) {
    if (Date.now() > deadline) return
    const bytes = readContent(root, file)
    if (bytes) file.id = idOf(bytes)
    yield
  }
}

function* compare(before: Look, after: Look, keeping: Keeping): Task<Change[]> {
  const { root } = before
  const then = indexOf(before).files
  yield
  const now = indexOf(after).files
  const changes: Change[] = []
  for (const [path, is] of now) {
    if (!isSame(then.get(path), is) && covers(before, path)) changes.push(changeOf({ root, path }, then.get(path), is))
    yield
  }
  for (const [path, was] of then) {
    if (!now.has(path) && covers(after, path)) changes.push(changeOf({ root, path }, was))
    yield
  }
  if (keeping.store) {
    yield* fetchCommitted(before, changes, 'before', keeping)
    yield* fetchCommitted(after, changes, 'after', keeping)
  }
  // A rewrite with the same content shows only now, if the file was not hashed in time.
  return changes.filter((change) => !isSame(change.before, change.after)).sort(shallowFirst)
}

function* fetchCommitted(look: Look, changes: Change[], side: 'before' | 'after', keeping: Keeping): Task<void> {
  const wanted = changes.filter((change) => change[side]?.notKept === 'committed')
  for (const [head, group] of Map.groupBy(wanted, ({ path }) => headOf(look, path))) {
    const source = head && { ...keeping, root: look.root, head, deadline: Date.now() + GIT_MS }
    const versions = source && (yield* versionsAt(source, head.commit, group))
    for (const change of group) {
      const [seen, fetched] = [change[side]!, versions?.get(change.path)]
      change[side] = asSeen(seen, fetched, keeping.store)
    }
  }
}

/** Git's version, if it is what was on disk: git overlooks line endings, and can be told to overlook a whole file. */
function asSeen(seen: Version, fetched: Version | undefined, store: Store | undefined): Version {
  const bytes = fetched && contentOf(fetched, store)
  if (!bytes || !store) return { ...seen, notKept: fetched?.notKept ?? 'unavailable' }
  const text = bytes.toString('latin1')
  const forms = [text, withEndingsOf('\n', text), withEndingsOf('\r\n', text)].map((form) =>
    Buffer.from(form, 'latin1'),
  )
  const right = forms.find((form) => form.length === seen.size && (!seen.id || idOf(form) === seen.id))
  return { mode: seen.mode, size: seen.size, ...(right ? keep(right, store) : { notKept: 'unavailable' }) }
}
