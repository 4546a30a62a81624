// Tells a file that has grown from one that was shrunk or rewritten, by the last bytes that were read of it.
import { statSync } from 'node:fs'
import { readPlain } from './chunks.ts'
import { isCompressed } from './source.ts'

/** Reaches past the last few hundred bytes of a line, which some programs write the same in every record. */
const FINGERPRINT_BYTES = 2048
/** A chunk ends anywhere in a line, and is checked often. */
const CHUNK_END_BYTES = 256
const PRIME = 2n ** 64n - 59n

/** Of the bytes before `offset`. A compressed file has no such place, so any change voids what was read of it. */
export function fingerprint(path: string, offset: number, length = Math.min(offset, FINGERPRINT_BYTES)): string {
  if (isCompressed(path)) return `size ${statSync(path).size}`
  const [bytes] = readPlain(path, offset - length, length)
  return hash(bytes)
}

/** Follows a read that starts at `start`, where the file had the fingerprint `known`. */
export function watchForRewrite(path: string, start: number, known: string | undefined) {
  let offset = start
  let length: number | undefined
  let expected = isCompressed(path) ? fingerprint(path, start) : known
  return {
    hasHappened: () => expected !== undefined && fingerprint(path, offset, length) !== expected,
    passed(chunk: Buffer): void {
      if (isCompressed(path)) return
      offset += chunk.length
      length = Math.min(chunk.length, CHUNK_END_BYTES)
      expected = hash(chunk.subarray(-length))
    },
  }
}

/** The bytes as one number, modulo a prime. In a new process a loop over them is slow, and so is loading `node:crypto`. */
function hash(bytes: Buffer | undefined): string {
  return (BigInt(`0x1${bytes?.toString('hex') ?? ''}`) % PRIME).toString(36)
}
