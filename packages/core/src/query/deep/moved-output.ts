import { existsSync, lstatSync, readFileSync, realpathSync } from 'node:fs'
import { isWithin, pathKey, type SourceAdapter } from '@agent-sync/contract'
import { attempt } from '@agent-sync/contract/internal'
import type { Detail } from '@agent-sync/contract/parser'

const MAX_BYTES = 64 * 2 ** 20

/** The outputs that a program has moved out of a session's file. Their records have only a preview. */
export function openMovedOutputs({ movedOutputs }: SourceAdapter, sessionFile: string) {
  const folder = movedOutputs?.folder?.(sessionFile)
  const marker = movedOutputs && (folder === undefined || existsSync(folder)) && Buffer.from(movedOutputs.marker)
  const realKey = (path: string) => pathKey(realpathSync.native(path))

  function read(file: string): string | undefined {
    const stats = lstatSync(file)
    const isOwn = folder === undefined || isWithin(realKey(folder), realKey(file))
    return isOwn && stats.isFile() && stats.size <= MAX_BYTES ? readFileSync(file, 'utf8') : undefined
  }

  return {
    hasPointer: (bytes: Buffer) => !!marker && bytes.includes(marker),
    /** The preview stays if the file is gone, or is not the session's own. */
    wholeText: ({ file, text }: Detail) => (marker && file && attempt(() => read(file))) || text,
  }
}
