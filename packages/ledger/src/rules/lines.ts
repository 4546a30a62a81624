// Which lines of a file a patch changed.
import type { LineRange } from '../shell/effects.ts'

const NUMBERED_HUNK = /^@@ -\d+(?:,\d+)? \+(\d+)/

/** The lines that a reader must have seen to know of the change: all of them, where its place is unknown. */
export function changedLines(patch: string | undefined, text: string | undefined): LineRange[] {
  const lines = text?.trimEnd().split(/\r?\n/)
  const lastLine = lines?.length ?? Infinity
  const whole: LineRange[] = [[1, lastLine]]
  if (!patch || isCut(patch)) return whole

  const changed: LineRange[] = []
  for (const [header, ...body] of hunksOf(patch)) {
    const kept = body.filter((line) => !line.startsWith('-')).map((line) => line.slice(1).trimEnd())
    // The text comes first, since later edits may have moved the hunk.
    const found = lines && kept.length > 0 ? onlyPlaceOf(kept, lines) : undefined
    let number = found ?? Number(NUMBERED_HUNK.exec(header!)?.[1])
    if (Number.isNaN(number)) return whole
    for (const line of body) {
      const at = Math.min(Math.max(number, 1), lastLine)
      if (/^[-+]/.test(line)) changed.push([at, at])
      if (!line.startsWith('-')) number++
    }
  }
  return changed
}

/** Whether the ranges that were shown hold every wanted line between them. */
export function coverAll(shown: readonly LineRange[], wanted: readonly LineRange[]): boolean {
  const ordered = shown.toSorted((a, b) => a[0] - b[0])
  return wanted.every(([first, last]) => {
    let coveredTo = first - 1
    for (const [from, to] of ordered) if (from <= coveredTo + 1) coveredTo = Math.max(coveredTo, to)
    return coveredTo >= last
  })
}

/**
 * Whether a patch only adds lines at the end. A hunk with no line numbers has no context after it either, so it
 * may as well insert in the middle: that is `unsure`.
 */
export function appends(patch: string | undefined): 'yes' | 'unsure' | 'no' {
  const [hunk, ...others] = patch && !isCut(patch) ? hunksOf(patch) : []
  if (!hunk || others.length > 0) return 'no'
  const marks = hunk.slice(1).map((line) => line[0] ?? ' ')
  if (!/^ *\++$/.test(marks.join(''))) return 'no'
  return NUMBERED_HUNK.test(hunk[0]!) ? 'yes' : 'unsure'
}

function isCut(patch: string): boolean {
  return patch.endsWith('…')
}

function hunksOf(patch: string): string[][] {
  return patch
    .replace(/\n$/, '')
    .split(/\n(?=@@)/)
    .map((hunk) => hunk.split('\n').filter((line) => !line.startsWith('\\')))
}

/** The number of the line at which `piece` stands, if it stands there alone. */
function onlyPlaceOf(piece: readonly string[], lines: readonly string[]): number | undefined {
  const startsAt = (_: string, at: number) => piece.every((line, offset) => lines[at + offset]?.trimEnd() === line)
  const first = lines.findIndex(startsAt)
  return first >= 0 && first === lines.findLastIndex(startsAt) ? first + 1 : undefined
}
