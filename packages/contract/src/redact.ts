import { redactAssignments } from './redact-assignments.ts'
import { redactPrivateKeys } from './redact-private-keys.ts'
import { PLACES, REDACTED, TOKEN_STARTS, ZHIPU_END, ZHIPU_KEY } from './secret-shapes.ts'

const MIN_SECRET_CHARS = 7

const TOKEN_START = new RegExp(TOKEN_STARTS.map(({ source }) => source).join('|'), 'g')
/** A token starts a word, or follows `\n` written out, a URL's `%3D` or a terminal's colour code. */
const WORD_START = /(?<![A-Za-z0-9])|(?<=\\[nrt]|%[0-9A-F]{2}|\[[\d;]{0,12}m)/y
const WORD_REST = /[\w-]*(?:\.[\w-]{8,}){0,4}/y

const ANY_PLACE = new RegExp([...new Set(PLACES.map(({ hint }) => hint.source))].join('|'), 'gi')
const HINTS = PLACES.map(({ hint, pattern }) => ({ hint: new RegExp(hint.source, 'iy'), pattern }))

/** Replaces provider keys, tokens, private keys and passwords. Hashes, UUIDs, paths and ordinary code stay. */
export function redact(text: string): string {
  if (text.length < MIN_SECRET_CHARS) return text
  let safe = text.includes('PRIVATE KEY') ? redactPrivateKeys(text) : text
  if (ZHIPU_END.test(safe)) safe = safe.replace(ZHIPU_KEY, REDACTED)
  return redactAssignments(redactPlaces(redactTokens(safe)))
}

/** Longer than any private key. */
const MAX_SECRET_CHARS = 16_384

/** The last `maxChars` of the redacted text, without the cost of redacting all of it. */
export function redactTail(text: string, maxChars: number): string {
  const cut = text.length - maxChars
  if (cut <= 0) return clipStart(redact(text), maxChars)
  // Only a private key spans lines, so start at the cut line or at the key that it may be part of.
  const reach = text.slice(Math.max(0, cut - MAX_SECRET_CHARS), cut + '-----BEGIN'.length)
  const key = reach.lastIndexOf('-----BEGIN')
  const line = reach.lastIndexOf('\n', Math.min(cut, MAX_SECRET_CHARS) - 1) + 1
  const start = Math.max(0, cut - MAX_SECRET_CHARS) + (key === -1 ? line : Math.min(key, line))
  return clipStart(`${start > 0 ? '…' : ''}${redact(text.slice(start))}`, maxChars)
}

function clipStart(text: string, maxChars: number): string {
  return text.length <= maxChars ? text : `…${text.slice(1 - maxChars).toWellFormed()}`
}

function redactTokens(text: string): string {
  let safe = ''
  let from = (TOKEN_START.lastIndex = 0)
  for (let start = TOKEN_START.exec(text); start; start = TOKEN_START.exec(text)) {
    if (matchesAt(WORD_START, text, start.index)) {
      matchesAt(WORD_REST, text, TOKEN_START.lastIndex)
      safe += text.slice(from, start.index) + REDACTED
      from = TOKEN_START.lastIndex = WORD_REST.lastIndex
    } else TOKEN_START.lastIndex = start.index + 1
  }
  return from === 0 ? text : safe + text.slice(from)
}

function redactPlaces(text: string): string {
  let hinted: Set<RegExp> | undefined
  ANY_PLACE.lastIndex = 0
  for (let hit = ANY_PLACE.exec(text); hit; hit = ANY_PLACE.exec(text)) {
    hinted ??= new Set()
    for (const { hint, pattern } of HINTS) if (matchesAt(hint, text, hit.index)) hinted.add(pattern)
    ANY_PLACE.lastIndex = hit.index + 1
  }
  let safe = text
  for (const pattern of hinted ?? []) safe = safe.replace(pattern, `$1${REDACTED}`)
  return safe
}

function matchesAt(sticky: RegExp, text: string, index: number): boolean {
  sticky.lastIndex = index
  return sticky.test(text)
}
