// From a path to its state, and from its content to a kept version.
import { closeSync, constants, fstatSync, lstatSync, openSync, readFileSync, readlinkSync, type Stats } from 'node:fs'
import { resolve } from 'node:path'
import { codeOf } from '@agent-sync/contract'
import { attempt, isCredential } from '@agent-sync/contract/internal'
import { GIT_FOLDER, leavesRoot } from './paths.ts'
import { idOf, type Store } from './store.ts'
import { MAX_FILE_BYTES } from './text.ts'
import type { Change, FileState, Keeping, NotKept, Place, Version } from './types.ts'

export const TICK_MS = 20
const COARSE_TICK_MS = 2000

/** How far a file's time may lag behind the clock: a tick, or two seconds on a disk that keeps whole seconds. */
export function lagOf(timeMs: number): number {
  return timeMs % 1000 === 0 ? COARSE_TICK_MS : TICK_MS
}

/** By `lstat` alone. A file that could be copied has neither `id` nor `notKept` yet. */
export function stateAt({ root, path }: Place): FileState | 'folder' | 'missing' | 'unread' {
  const file = resolve(root, path)
  try {
    const stats = lstatSync(file, { throwIfNoEntry: false })
    // A name that is not UTF-8 reaches Node with a replacement character, under which it cannot be found.
    if (!stats) return path.includes('\uFFFD') ? 'unread' : 'missing'
    if (stats.isDirectory()) return 'folder'
    const { size } = stats
    const mode = stats.mode & 0o777
    if (stats.isSymbolicLink()) return { path, mode, size, stamp: `link ${readlinkSync(file)}`, notKept: 'link' }
    if (!stats.isFile()) return { path, mode, size, stamp: 'special', notKept: 'special' }
    const state: FileState = { path, mode, size, stamp: stampOf(stats) }
    if (size > MAX_FILE_BYTES) state.notKept = 'large'
    if (Math.abs(Date.now() - stats.ctimeMs) < lagOf(stats.ctimeMs)) state.racy = true
    return state
  } catch (error) {
    return codeOf(error) === 'ENOTDIR' ? 'missing' : 'unread'
  }
}

/** Undefined if the file is no longer the one that `stateAt` saw. It waits for no FIFO and follows no symlink. */
export function readContent(root: string, { path, stamp }: FileState): Buffer | undefined {
  return attempt(() => {
    const handle = openSync(resolve(root, path), constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW)
    try {
      const isUnchanged = () => stampOf(fstatSync(handle)) === stamp
      const bytes = isUnchanged() ? readFileSync(handle) : undefined
      return isUnchanged() ? bytes : undefined
    } finally {
      closeSync(handle)
    }
  })
}

/** Why a path is never copied, whatever it holds. */
export function refusalOf({ root, path }: Place, { store, mayKeep }: Keeping): NotKept | undefined {
  if (mayKeep && !mayKeep(resolve(root, path))) return 'refused'
  if (leavesRoot(path)) return 'outside'
  if (GIT_FOLDER.test(path)) return 'ignored'
  if (isCredential(path)) return 'credential'
  return store ? undefined : 'off'
}

export function keep(bytes: Buffer, store: Store): Pick<Version, 'id' | 'notKept'> {
  if (bytes.length > MAX_FILE_BYTES) return { notKept: 'large' }
  const id = idOf(bytes)
  if (!store.accepts(bytes)) return { id, notKept: 'binary' }
  return store.save(id, bytes) ? { id } : { id, notKept: 'budget' }
}

export function contentOf(version: Version, store: Store | undefined): Buffer | undefined {
  return version.id && !version.notKept ? store?.read(version.id) : undefined
}

/** A file that was not read counts as changed once it is written. */
export function isSame(a?: Version & { stamp?: string }, b?: Version & { stamp?: string }): boolean {
  if (!a || !b) return a === b
  if (a.id && b.id) return a.id === b.id && a.mode === b.mode
  return a.stamp !== undefined && a.stamp === b.stamp
}

export function changeOf({ root, path }: Place, before?: Version, after?: Version): Change {
  const change: Change = { root, path, kind: !before ? 'added' : after ? 'modified' : 'deleted' }
  if (before) change.before = versionOf(before)
  if (after) change.after = versionOf(after)
  return change
}

export function versionOf({ mode, size, id, notKept }: Version): Version {
  return { mode, size, ...(id && { id }), ...(notKept && { notKept }) }
}

function stampOf({ ino, size, mode, mtimeMs, ctimeMs }: Stats): string {
  return `${ino} ${size} ${mode} ${mtimeMs} ${ctimeMs}`
}
