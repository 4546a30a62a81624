// Every gap in the patterns is bounded, and what is not bounded is consumed, so no input takes more than linear time.
import { namedAt } from './redact/named.ts'
import { NAME_HINT } from './redact/names.ts'
import { FLAG_HINT, PLACE_HINT, placesAt, SIGN_HINT } from './redact/places.ts'
import { redactPrivateKeys } from './redact/private-keys.ts'
import { redactSpans } from './redact/spans.ts'
import { redactTokens } from './redact/tokens.ts'
import { NEAR_CHARS } from './redact/words.ts'
import { clipStart } from './text.ts'

const MIN_SECRET_CHARS = 7
const WORD_HINT = new RegExp(`${NAME_HINT.source}|${PLACE_HINT.source}`, 'gi')

/** Replaces provider keys, tokens, private keys and passwords. Hashes, UUIDs, paths and ordinary code stay. */
export function redact(text: string): string {
  if (text.length < MIN_SECRET_CHARS) return text
  let safe = redactTokens(text.includes('PRIVATE KEY') ? redactPrivateKeys(text) : text)
  for (const hint of [SIGN_HINT, FLAG_HINT]) safe = redactSpans(safe, hint, (hit) => placesAt(safe, hit[0], hit.index))
  return redactSpans(safe, WORD_HINT, ({ 0: word, index }) => [
    ...placesAt(safe, word.toLowerCase(), index),
    ...namedAt(safe, index),
  ])
}

/** Longer than any private key. */
const MAX_SECRET_CHARS = 16_384

/** The last `maxChars` of the redacted text, without the cost of redacting all of it. */
export function redactTail(text: string, maxChars: number): string {
  const cut = text.length - maxChars
  if (cut <= 0) return clipStart(redact(text), maxChars)
  // Start at a line from which any name is in view, or at the private key that the cut may be part of.
  const reach = text.slice(Math.max(0, cut - MAX_SECRET_CHARS), cut + '-----BEGIN'.length)
  const key = reach.lastIndexOf('-----BEGIN')
  const line = reach.lastIndexOf('\n', Math.min(cut, MAX_SECRET_CHARS) - NEAR_CHARS * 2) + 1
  const start = Math.max(0, cut - MAX_SECRET_CHARS) + (key === -1 ? line : Math.min(key, line))
  return clipStart(`${start > 0 ? '…' : ''}${redact(text.slice(start))}`, maxChars)
}
