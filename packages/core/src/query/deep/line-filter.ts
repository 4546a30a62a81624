/** Characters that every JSON writer either leaves as they are or writes as `\uXXXX`, and that have no other case. */
const stableRunsOf = (term: string) => term.match(/[a-z0-9_ .,:-]{1,64}|\p{Lo}{1,64}/gu) ?? []
const MIN_SAMPLED_BYTES = 7
const LOWER_CASE_BITS = 0x20202020

/**
 * A quick test of a record's bytes that passes at least the records whose text could hold all the terms.
 * It spares a deep search from decoding the rest.
 */
export function createLineFilter(terms: readonly string[]): (line: Buffer) => boolean {
  const [longest] = terms.flatMap(stableRunsOf).sort((a, b) => Buffer.byteLength(b) - Buffer.byteLength(a))
  if (longest === undefined) return () => true

  if (longest.charCodeAt(0) < 0x80) return createWordFilter(longest)
  const digits = longest.charCodeAt(0).toString(16).padStart(4, '0')
  const spellings = [longest, `\\u${digits}`, `\\u${digits.toUpperCase()}`].map((spelling) => Buffer.from(spelling))
  return (line) => spellings.some((bytes) => line.includes(bytes))
}

/**
 * Finds an ASCII word in any letter case. A regular expression is slow for one of common letters, so for a long word
 * it runs only where a sample of four bytes is a piece of the word. The samples lie too close to miss it.
 */
function createWordFilter(word: string): (bytes: Buffer) => boolean {
  const pattern = new RegExp(word.replaceAll('.', '\\.'), 'i')
  const { length } = word
  if (length < MIN_SAMPLED_BYTES) return (bytes) => pattern.test(bytes.toString('latin1'))

  const pieces = new Uint8Array(2 ** 16)
  const step = length - 3
  for (let at = 0; at < step; at++) pieces[hashOf(Buffer.from(word).readInt32LE(at))] = 1
  return (bytes) => {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
    for (let at = 0; (at = nextPiece(view, pieces, at, step)) !== -1; at += step)
      if (pattern.test(bytes.toString('latin1', Math.max(0, at - step), at + length))) return true
    return false
  }
}

function nextPiece(view: DataView, pieces: Uint8Array, from: number, step: number): number {
  for (let at = from, last = view.byteLength - 4; at <= last; at += step)
    if (pieces[hashOf(view.getInt32(at, true))] === 1) return at
  return -1
}

function hashOf(fourBytes: number): number {
  return Math.imul(fourBytes | LOWER_CASE_BITS, 0x61c88647) >>> 16
}
