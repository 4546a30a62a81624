import { resolve } from 'node:path'
import { leavesRoot, relativePath } from '../paths.ts'
import type { Task } from '../task.ts'
import { MAX_FILE_BYTES } from '../text.ts'
import type { Head, Keeping, Look, Version } from '../types.ts'
import { keep, refusalOf } from '../versions.ts'
import { readCommitted, type Blob } from './committed.ts'

export interface Source extends Keeping {
  root: string
  head: Head
  deadline: number
}

/** The innermost checkout that holds a path. A submodule is listed after its parent. */
export function headOf({ heads }: Look, path: string): Head | undefined {
  if (leavesRoot(path)) return undefined
  return heads.findLast(({ folder }, index) => index === 0 || path.startsWith(`${folder}/`))
}

/** Keeps the versions that a commit has of some files. Those it lacks are left out. Undefined when git gives no answer. */
export function* versionsAt(
  source: Source,
  commit: string | undefined,
  files: { path: string }[],
): Task<Map<string, Version> | undefined> {
  const versions = new Map<string, Version>()
  if (commit === undefined) return versions
  const { root, store, deadline } = source
  const top = resolve(root, source.head.folder)
  const names = new Map(files.map(({ path }) => [top === root ? path : relativePath(top, resolve(root, path)), path]))
  const refusal = (name: string) => refusalOf({ root, path: names.get(name)! }, source)
  const blobs = yield* readCommitted({ root: top, deadline }, commit, [...names.keys()], (name) => !refusal(name))
  if (!blobs) return undefined
  for (const [name, path] of names) {
    const blob = blobs.get(name)
    if (!blob) continue
    const content = blob.bytes && store ? keep(blob.bytes, store) : { notKept: refusal(name) ?? whyUnread(blob) }
    versions.set(path, { mode: blob.isExecutable ? 0o755 : 0o644, size: blob.bytes?.length ?? blob.size, ...content })
    yield
  }
  return versions
}

/** Git records only whether a file is executable, so its other permissions are taken to be those on disk. */
export function withPermissions(committed: Version | undefined, onDisk: Version | undefined): Version | undefined {
  if (!committed || !onDisk || onDisk.notKept === 'link') return committed
  const isExecutable = (committed.mode & 0o100) !== 0
  if (process.platform === 'win32' || isExecutable === ((onDisk.mode & 0o100) !== 0))
    return { ...committed, mode: onDisk.mode }
  return { ...committed, mode: isExecutable ? onDisk.mode | ((onDisk.mode & 0o444) >> 2) : onDisk.mode & 0o666 }
}

function whyUnread({ isLink, size }: Blob): Version['notKept'] {
  return isLink ? 'link' : size > MAX_FILE_BYTES ? 'large' : 'unavailable'
}
