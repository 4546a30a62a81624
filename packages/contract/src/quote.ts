// Somebody else's text reaches a model only through these. Each makes it inert, and it cannot end its own quotation.
import { inert } from './inert.ts'
import { displayPath } from './paths.ts'
import { oneLine, printable } from './printable.ts'
import { clip, clipMiddle, clipStart } from './text.ts'

const QUOTE_MARKS = ['""', '“”', '«»']
const QUOTE_GAP = '\n> […]\n> '
const MAX_LINE_CHARS = 140

/** Prose on one line of at most `maxChars`. */
export function inline(text: string, maxChars: number): string {
  return clip(inert(oneLine(text, maxChars)), maxChars)
}

/** The same between quotation marks, of a kind that the text does not hold. */
export function quoted(text: string, maxChars: number): string {
  const line = inline(text, maxChars)
  const marks = QUOTE_MARKS.find((pair) => !line.includes(pair[1]!))
  return marks ? marks[0] + line + marks[1] : code(line, maxChars)
}

/** A code span. Spaces and quotes stay as written, and `↵` stands for a line break. */
export function code(text: string, maxChars: number): string {
  const lines = printable(text.trim().slice(0, maxChars * 8)).split('\n')
  const line = clip(inert(clip(lines.map((part) => part.trim()).join(' ↵ '), maxChars)), maxChars)
  const fence = fenceFor(line, 1)
  return fence.length > 1 ? `${fence} ${line} ${fence}` : fence + line + fence
}

/** A fenced block with the text as written, less its middle if it has more than `maxChars`. */
export function codeBlock(text: string, maxChars: number): string {
  const body = inert(clipMiddle(printable(text).trimEnd(), maxChars))
  const fence = fenceFor(body, 3)
  return `${fence}\n${body}\n${fence}`
}

function fenceFor(text: string, minLength: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), minLength))
}

/** A block quote of at most `maxChars`. A long text keeps its start and its end, where next steps tend to be. */
export function blockQuote(text: string, maxChars: number): { text: string; isCut: boolean } {
  const whole = `> ${linesOf(text).join('\n> ')}`
  if (whole.length <= maxChars) return { text: whole, isCut: false }
  const tailChars = Math.floor((maxChars - QUOTE_GAP.length) * 0.4)
  if (tailChars < 60) return { text: clip(whole, maxChars), isCut: true }

  // Cut at the end of a line where one is near.
  const head = whole.slice(0, maxChars - QUOTE_GAP.length - tailChars).replace(/\n.{0,60}$/, '')
  const tail = whole.slice(-tailChars).replace(/^.{0,60}\n> /, '')
  return { text: (head + QUOTE_GAP + tail).toWellFormed(), isCut: true }
}

/** The last few lines of a program's output, quoted under a list item. */
export function outputTail(output: string, maxLines: number): string {
  return linesOf(output)
    .slice(-maxLines)
    .map((line) => `\n  > ${inline(line, MAX_LINE_CHARS)}`)
    .join('')
}

function linesOf(text: string): string[] {
  return inert(text)
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean)
}

/** Relative to `folder` where possible. A long one keeps its end, which names the file. */
export function shortPath(folder: string, file: string): string {
  return inline(clipStart(displayPath(folder, file), MAX_LINE_CHARS), MAX_LINE_CHARS)
}

/** `a, b +3 more`: as many items as fit, and at least one. */
export function listWithin(items: readonly string[], maxChars: number): string {
  const shown = Math.max(1, countWithin(items, maxChars + 2, 2))
  return items.slice(0, shown).join(', ') + (shown < items.length ? ` +${items.length - shown} more` : '')
}

/** How many of the first items fit, when each takes `gapChars` more than its own length. */
export function countWithin(items: readonly string[], maxChars: number, gapChars = 1): number {
  let length = 0
  for (const [index, item] of items.entries()) {
    length += item.length + gapChars
    if (length > maxChars) return index
  }
  return items.length
}
