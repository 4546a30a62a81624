import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { isWithin, pathKey } from '@agent-sync/contract'
import { type Detail, MOVED_OUTPUT_TAG } from '@agent-sync/contract/parser'

const MAX_BYTES = 64 * 2 ** 20

/**
 * A detail with the whole of an output that its program moved to a file. Any command can print such a pointer, so the
 * file must lie below the folder of the session's own. Otherwise, or if it is gone, the preview stays.
 */
export function withWholeOutput(sessionFile: string, detail: Detail): Detail {
  if (detail.file === undefined) return detail
  try {
    const file = realpathSync.native(detail.file)
    const stats = statSync(file)
    const isOwn = isWithin(pathKey(realpathSync.native(sessionFolder(sessionFile))), pathKey(file))
    return isOwn && stats.isFile() && stats.size <= MAX_BYTES ? { ...detail, text: readFileSync(file, 'utf8') } : detail
  } catch {
    return detail
  }
}

/** A test for the bytes of such a pointer. The record has only a preview, and a match may be in the rest. */
export function createPointerFilter(sessionFile: string): (bytes: Buffer) => boolean {
  const tag = Buffer.from(MOVED_OUTPUT_TAG)
  const folder = sessionFolder(sessionFile)
  return folder !== sessionFile && existsSync(folder) ? (bytes) => bytes.includes(tag) : () => false
}

/** `ID.jsonl` has the folder `ID`, which also holds its sub-agents' files. */
function sessionFolder(path: string): string {
  return /[\\/]subagents$/.test(dirname(path)) ? dirname(dirname(path)) : path.replace(/\.jsonl$/, '')
}
