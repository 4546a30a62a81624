import { diff3Merge } from 'node-diff3'
import { commonEnds, encodingOf, fromExact, isText, linesOf, toExact, withEndingsOf } from './text.ts'

/** The merge takes time for each pair of equal lines. This many take about a second. */
const MAX_EQUAL_PAIRS = 20_000_000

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
  if (equalPairs(middle(base), [...middle(ours), ...middle(theirs)]) > MAX_EQUAL_PAIRS) return undefined
  const regions = diff3Merge(middle(ours), middle(base), middle(theirs))
  if (regions.some(({ conflict }) => conflict)) return undefined
  return [...ours.slice(0, start), ...regions.flatMap(({ ok }) => ok ?? []), ...ours.slice(ours.length - end)]
}

function equalPairs(some: string[], others: string[]): number {
  const groups = Map.groupBy(some, (line) => line)
  return others.reduce((sum, line) => sum + (groups.get(line)?.length ?? 0), 0)
}
