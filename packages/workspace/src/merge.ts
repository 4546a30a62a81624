import { diffArrays } from 'diff'
import { diff3Merge } from 'node-diff3'
import { commonEnds, encodingOf, fromExact, isText, linesOf, toExact, withEndingsOf } from './text.ts'

/** A merge has no time limit. It is quick if few pairs of lines are equal, or if few lines differ. */
const MAX_EQUAL_PAIRS = 20_000_000
const MAX_LINES_TIMES_EDITS = 20_000_000
const MAX_EDITS = 1000

/**
 * `ours`, with what changed from `base` to `theirs`. It works on lines of bytes, so any encoding comes out as it went in.
 * Undefined on a clash, and for texts so repetitive that merging them would take long.
 */
export function merge(ours: Buffer, base: Buffer, theirs: Buffer): Buffer | undefined {
  if (ours.equals(base) || ours.equals(theirs)) return theirs
  if (theirs.equals(base)) return ours
  const encoding = encodingOf(ours)
  if (![ours, base, theirs].every((bytes) => isText(bytes) && encodingOf(bytes) === encoding)) return undefined

  const [ourText, baseText, theirText] = [toExact(ours, encoding), toExact(base, encoding), toExact(theirs, encoding)]
  // Line endings are merged apart from the lines: converting them is a change, but clashes with none.
  const endings = withEndingsOf(ourText, baseText) === baseText ? theirText : ourText
  const linesIn = (text: string) => linesOf(withEndingsOf(endings, text))
  const merged = mergeLines(linesIn(ourText), linesIn(baseText), linesIn(theirText))
  return merged && fromExact(merged.join(''), encoding)
}

function mergeLines(ours: string[], base: string[], theirs: string[]): string[] | undefined {
  const { start, end } = commonEnds(ours, base, theirs)
  const middle = (lines: string[]) => lines.slice(start, lines.length - end)
  if (![ours, theirs].every((side) => isQuick(middle(base), middle(side)))) return undefined
  const regions = diff3Merge(middle(ours), middle(base), middle(theirs))
  if (regions.some(({ conflict }) => conflict)) return undefined
  return [...ours.slice(0, start), ...regions.flatMap(({ ok }) => ok ?? []), ...ours.slice(ours.length - end)]
}

function isQuick(base: string[], side: string[]): boolean {
  const groups = Map.groupBy(base, (line) => line)
  if (side.reduce((pairs, line) => pairs + (groups.get(line)?.length ?? 0), 0) <= MAX_EQUAL_PAIRS) return true
  return (
    diffArrays(base, side, { maxEditLength: Math.min(MAX_EDITS, MAX_LINES_TIMES_EDITS / base.length) }) !== undefined
  )
}
