import { stripVTControlCharacters } from 'node:util'
import { clip } from './text.ts'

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
