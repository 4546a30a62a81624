// A session's own text reaches the brief only through these, so it can never start a line or open a tag.
import { clip, displayPath, inert, oneLine } from '@agent-sync/contract'

const GAP = '\n> […]\n> '

/** On one line of at most `maxChars`. */
export function inline(text: string, maxChars: number): string {
  return clip(inert(oneLine(text, maxChars)), maxChars)
}

export function code(text: string, maxChars: number): string {
  const line = inline(text, maxChars)
  return line.includes('`') ? `\`\` ${line} \`\`` : `\`${line}\``
}

const MAX_PATH_CHARS = 140

/** Relative to `folder` where possible. A long one keeps its end, which names the file. */
export function path(folder: string, file: string): string {
  const shown = displayPath(folder, file)
  const end = shown.length > MAX_PATH_CHARS ? `…${shown.slice(1 - MAX_PATH_CHARS).toWellFormed()}` : shown
  return inline(end, MAX_PATH_CHARS)
}

/** A block quote of at most `maxChars`. A long text keeps its start and its end, where next steps tend to be. */
export function quote(text: string, maxChars: number): { text: string; isCut: boolean } {
  const whole = `> ${linesOf(text).join('\n> ')}`
  if (whole.length <= maxChars) return { text: whole, isCut: false }
  const tailChars = Math.floor((maxChars - GAP.length) * 0.4)
  if (tailChars < 60) return { text: clip(whole, maxChars), isCut: true }

  // Cut at the end of a line where one is near.
  const head = whole.slice(0, maxChars - GAP.length - tailChars).replace(/\n.{0,60}$/, '')
  const tail = whole.slice(-tailChars).replace(/^.{0,60}\n> /, '')
  return { text: (head + GAP + tail).toWellFormed(), isCut: true }
}

/** The last few lines of a program's output, quoted under a list item. */
export function outputTail(output: string, maxLines: number): string {
  return linesOf(output)
    .slice(-maxLines)
    .map((line) => `\n  > ${inline(line, 140)}`)
    .join('')
}

function linesOf(text: string): string[] {
  return inert(text)
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean)
}
