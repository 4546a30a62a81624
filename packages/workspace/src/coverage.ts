import { GIT_FOLDER, isUnder, leavesRoot } from './paths.ts'
import type { FileState, Look } from './types.ts'

interface Index {
  files: Map<string, FileState>
  missing: Set<string>
  unread: Set<string>
  ignored: Set<string>
  linked: Set<string>
}

const indexes = new WeakMap<Look, Index>()

export function emptyLook(kind: Look['kind'], root: string): Look {
  const empty = { files: [], missing: [], unread: [], ignored: [], linked: [], heads: [] }
  return { kind, root, atMs: Date.now(), partial: false, ...empty }
}

/** Only for a look that is finished. */
export function indexOf(look: Look): Index {
  let index = indexes.get(look)
  if (!index) {
    const files = new Map<string, FileState>()
    for (const file of look.files) files.set(file.path, file)
    const { missing, unread, ignored, linked } = look
    index = {
      files,
      missing: new Set(missing),
      unread: new Set(unread),
      ignored: new Set(ignored),
      linked: new Set(linked),
    }
    indexes.set(look, index)
  }
  return index
}

/** Whether the look names a path, as a file or as missing. */
export function lists(look: Look, path: string): boolean {
  const { files, missing } = indexOf(look)
  return files.has(path) || missing.has(path)
}

/** Whether the look knows the state of a path, be it only that no file was there. */
export function covers(look: Look, path: string): boolean {
  if (lists(look, path)) return true
  const { unread, ignored, linked } = indexOf(look)
  if (look.kind === 'paths' || isUnder(unread, path) || isUnder(ignored, path)) return false
  if (look.kind === 'git' && GIT_FOLDER.test(path)) return false
  return !leavesRoot(path) || isUnder(linked, path)
}
