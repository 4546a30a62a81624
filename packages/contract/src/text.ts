/** At most `maxChars` code units, ending in an ellipsis when cut. Never splits a surrogate pair. */
export function clip(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text
  const end = Math.max(0, maxChars - 1)
  const last = text.charCodeAt(end - 1)
  return `${text.slice(0, last >= 0xd800 && last < 0xdc00 ? end - 1 : end)}…`
}

/** The same with the ellipsis at the start. */
export function clipStart(text: string, maxChars: number): string {
  return text.length <= maxChars ? text : `…${text.slice(1 - maxChars).toWellFormed()}`
}

/** At most `maxChars` code units. A longer text keeps its start and its end. */
export function clipMiddle(text: string, maxChars: number): string {
  const endChars = Math.floor(maxChars * 0.4)
  if (text.length <= maxChars || endChars === 0) return clip(text, maxChars)
  return clip(text, maxChars - endChars) + text.slice(-endChars).replace(/^[\udc00-\udfff]/, '')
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

/** `1 file`, `3 files`. */
export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`
}
