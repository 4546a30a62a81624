import { existsSync, statSync } from 'node:fs'
import { readPlain } from './chunks.ts'

const HEADER_BYTES = 32
const FRAME_HEADER_BYTES = 24
const MAGIC = 0x377f0682

/** Whether a SQLite write-ahead log holds a committed transaction (sqlite.org/fileformat.html). */
export function holdsCommit(path: string): boolean {
  const [header] = existsSync(path) ? readPlain(path, 0, HEADER_BYTES) : []
  if (header?.length !== HEADER_BYTES || (header.readUInt32BE(0) & ~1) !== MAGIC) return false
  const frameBytes = FRAME_HEADER_BYTES + header.readUInt32BE(8)
  for (let at = HEADER_BYTES, { size } = statSync(path); at + frameBytes <= size; at += frameBytes) {
    const [frame] = readPlain(path, at, FRAME_HEADER_BYTES)
    // A frame with other salts is left from before the log was last reset.
    if (!frame?.subarray(8, 16).equals(header.subarray(16, 24))) return false
    if (frame.readUInt32BE(4) !== 0) return true
  }
  return false
}
