import { statSync } from 'node:fs'
import { attempt } from '@agent-sync/contract/internal'
import type { Task } from './task.ts'
import type { FileState, Keeping, Look } from './types.ts'
import { keep, readContent, refusalOf } from './versions.ts'

export interface CopyOptions extends Keeping {
  deadlineFor(path: string): number
  ignoredAmong(paths: string[]): Task<Set<string>>
}

/** One look cannot push everything else out of the store. */
const MAX_LOOK_BYTES = 64 * 1024 * 1024
const MAX_OLD_STAMPS = 200
const MAX_STAMPS = 20_000
const BINARY = 'binary '

/** Gives each file its `id`, or the reason for having no copy. It reads, in order, only those whose stamp is new. */
export function* copyFiles({ root, kind }: Look, files: FileState[], options: CopyOptions): Task<void> {
  const { store } = options
  const wanted: FileState[] = []
  for (const file of files) {
    const refusal = file.notKept ?? refusalOf({ root, path: file.path }, options)
    if (refusal) file.notKept = refusal
    else wanted.push(file)
    yield
  }
  if (!store || wanted.length === 0) return

  // Named by the folder's inode, so that the store holds no path.
  const key = String(attempt(() => statSync(root).ino))
  const known = store.readStamps(key)
  const current = new Map<string, string>()
  const fresh: FileState[] = []
  for (const file of wanted) {
    const found = known.get(file.stamp)
    if (found?.startsWith(BINARY)) Object.assign(file, { id: found.slice(BINARY.length), notKept: 'binary' })
    else if (found && store.renew(found)) file.id = found
    else fresh.push(file)
    if (file.id) current.set(file.stamp, found!)
    yield
  }
  if (fresh.length === 0) return

  const ignored = yield* options.ignoredAmong(fresh.map(({ path }) => path))
  const knownCount = current.size
  let bytesLeft = MAX_LOOK_BYTES
  for (const file of fresh) {
    if (ignored.has(file.path)) file.notKept = 'ignored'
    else if (Date.now() > options.deadlineFor(file.path) || file.size > bytesLeft) file.notKept = 'budget'
    else {
      bytesLeft -= file.size
      const bytes = readContent(root, file)
      Object.assign(file, bytes ? keep(bytes, store) : { notKept: 'unavailable' })
      if (file.id && !file.racy) current.set(file.stamp, (file.notKept === 'binary' ? BINARY : '') + file.id)
    }
    yield
  }
  if (current.size === knownCount) return
  // A look at a few paths says nothing of the others. Any other look has seen all the stamps that still matter.
  const old = [...known]
    .filter(([stamp]) => !current.has(stamp))
    .slice(kind === 'paths' ? -MAX_STAMPS : -MAX_OLD_STAMPS)
  store.writeStamps(key, new Map([...old, ...current]))
}
