/** Characters that every JSON writer either leaves as they are or writes as `\uXXXX`, and that have no other case. */
const STABLE_RUN = /[a-z0-9_ .,:-]+|[\p{Lo}]+/gu

/**
 * A quick test of a record's bytes that passes at least the records whose text could hold all the terms.
 * It spares a deep search from decoding the rest.
 */
export function createLineFilter(terms: readonly string[]): (line: Buffer) => boolean {
  const [longest] = terms
    .flatMap((term) => term.match(STABLE_RUN) ?? [])
    .sort((a, b) => Buffer.byteLength(b) - Buffer.byteLength(a))
  if (longest === undefined) return () => true

  if (longest.charCodeAt(0) < 0x80) {
    const pattern = new RegExp(longest.replaceAll('.', '\\.'), 'i')
    return (line) => pattern.test(line.toString('latin1'))
  }
  const digits = longest.charCodeAt(0).toString(16).padStart(4, '0')
  const spellings = [longest, `\\u${digits}`, `\\u${digits.toUpperCase()}`].map((spelling) => Buffer.from(spelling))
  return (line) => spellings.some((bytes) => line.includes(bytes))
}
