import { stripVTControlCharacters } from 'node:util'

/** At most `maxChars` code units, ending in an ellipsis when cut. Never splits a surrogate pair. */
export function clip(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text
  const end = Math.max(0, maxChars - 1)
  const last = text.charCodeAt(end - 1)
  return `${text.slice(0, last >= 0xd800 && last < 0xdc00 ? end - 1 : end)}…`
}

/** At most `maxChars` code units. A longer text keeps its start and its end. */
export function clipMiddle(text: string, maxChars: number): string {
  const endChars = Math.floor(maxChars * 0.4)
  if (text.length <= maxChars || endChars === 0) return clip(text, maxChars)
  return clip(text, maxChars - endChars) + text.slice(-endChars).replace(/^[\udc00-\udfff]/, '')
}

// oxlint-disable-next-line no-control-regex
const CONTROLS = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g

/** The text without anything that moves a terminal's cursor or reorders a line. */
export function printable(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/[\u2028\u2029]/g, '\n')
    .replace(CONTROLS, '')
}

/** Somebody else's text on one line of at most `maxChars`. */
export function oneLine(text: string, maxChars: number): string {
  const head = text.trimStart().slice(0, maxChars * 8)
  return clip(printable(head).replace(/\s+/g, ' ').trim(), maxChars)
}

/** A short, stable name for a text (FNV-1a, twice). Not for security; `node:crypto` is slow to load. */
export function hashText(text: string): string {
  let a = 0x811c9dc5
  let b = text.length
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i)
    a = Math.imul(a ^ unit, 0x01000193)
    b = Math.imul(b ^ unit, 0x5bd1e995) ^ (b >>> 15)
  }
  return (a >>> 0).toString(36) + (b >>> 0).toString(36)
}

/** `45 s`, `12 min`, `3 h 5 min`, `4 d`. */
export function formatDuration(ms: number): string {
  const seconds = Math.max(0, Math.round(ms / 1000))
  const minutes = Math.floor(seconds / 60)
  const hours = Math.floor(minutes / 60)
  if (minutes === 0) return `${seconds} s`
  if (hours === 0) return `${minutes} min`
  if (hours >= 48) return `${Math.floor(hours / 24)} d`
  return minutes % 60 === 0 || hours >= 10 ? `${hours} h` : `${hours} h ${minutes % 60} min`
}

/** Local time, as `2027-01-02 18:05:09`. `Intl` would cost a hook more than all its work. */
export function formatTime(ms: number): string {
  const local = new Date(ms - new Date(ms).getTimezoneOffset() * 60_000)
  return Number.isNaN(local.getTime()) ? 'an unknown time' : local.toISOString().slice(0, 19).replace('T', ' ')
}

/** `1 file`, `3 files`. */
export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`
}
