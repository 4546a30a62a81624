import { lstatSync } from 'node:fs'
import { dirname } from 'node:path'
import { attempt } from '@agent-sync/contract/internal'
import { lagOf } from '@agent-sync/workspace'

/**
 * The span in which a file under `root` was last written, or came to its path with a folder that was moved. By the
 * system's clock. Undefined when there is no file.
 */
export function writtenAt(root: string, file: string): { fromMs: number; toMs: number } | undefined {
  let fromMs = statOf(file)?.ctimeMs
  if (fromMs === undefined) return undefined
  for (let folder = dirname(file); folder.length > root.length; folder = dirname(folder)) {
    const { ctimeMs = 0, mtimeMs = 0 } = statOf(folder) ?? {}
    // A file that comes or goes sets both of its folder's times, and a move of the folder only one.
    if (ctimeMs > mtimeMs) fromMs = Math.max(fromMs, ctimeMs)
  }
  return { fromMs: Math.floor(fromMs), toMs: fromMs + lagOf(fromMs) }
}

/** True also when there is no file, since nothing tells when it went. */
export function mayHaveChangedSince(root: string, file: string, atMs: number): boolean {
  return (writtenAt(root, file)?.toMs ?? Infinity) >= atMs
}

const statOf = (path: string) => attempt(() => lstatSync(path, { throwIfNoEntry: false }))
