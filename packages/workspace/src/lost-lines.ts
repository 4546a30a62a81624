import { hunksOf, textsOf } from './diff.ts'
import type { Store } from './store.ts'
import { linesOf } from './text.ts'
import type { Change } from './types.ts'

/** After this long, a line counts only where it is still a whole line. Tables of numbers are slow to search. */
const SEARCH_MS = 1000

/**
 * The lines that `earlier` added and `later` took away. A line that was only moved, indented, wrapped or
 * requoted is not lost. `earlier` may be the added lines themselves, as a transcript gives them.
 */
export function lostLines(earlier: Change | readonly string[], later: Change, store: Store): string[] {
  const texts = textsOf(later, store)
  if (!texts) return []
  const suspects = 'path' in earlier ? addedAndTouched(textsOf(earlier, store), texts) : earlier
  const [before, after] = [createCounter(texts[0]), createCounter(texts[1])]
  const deadline = Date.now() + SEARCH_MS
  const losses = new Map<string, number>()
  return suspects.flatMap((line) => {
    const tokens = tokensOf(line)
    const key = tokens.join(' ')
    const count = Date.now() < deadline ? 'anywhere' : 'asLine'
    const left = losses.get(key) ?? before[count](tokens) - after[count](tokens)
    losses.set(key, left - 1)
    return left > 0 ? line.replace(/\r?\n?$/, '') : []
  })
}

/** The lines that the first pair of texts adds, less those that can be followed, untouched, to the last text. */
function addedAndTouched(earlier: [string, string] | undefined, [before, after]: [string, string]): string[] {
  if (!earlier) return []
  const written = earlier[1]
  const old = new Set(follow(...earlier).values())
  const [between, across] = [follow(written, before), follow(before, after)]
  return linesOf(written).filter((_, index) => !old.has(index) && !across.has(between.get(index) ?? -1))
}

/** For each line that stays, from its old index to its new one. */
function follow(before: string, after: string): Map<number, number> {
  const places = new Map<number, number>()
  let [from, to] = [0, 0]
  for (const { oldStart, lines } of hunksOf(before, after).hunks) {
    while (from < oldStart - 1) places.set(from++, to++)
    for (const [sign] of lines) {
      if (sign === ' ') places.set(from++, to++)
      else if (sign === '-') from++
      else if (sign === '+') to++
    }
  }
  for (const count = linesOf(before).length; from < count;) places.set(from++, to++)
  return places
}

/** Words and signs, less the quotes, brackets and separators that formatters add, drop or swap. */
function tokensOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}_]+|[^\s'"`,;(){}\\]/gu) ?? []
}

/** Counts how often a run of tokens occurs in the text. */
function createCounter(text: string) {
  const tokens = tokensOf(text)
  const places = Map.groupBy(tokens.keys(), (index) => tokens[index])
  let lines: Map<string, string[]> | undefined
  return {
    anywhere(run: string[]): number {
      const counts = run.map((token) => places.get(token)?.length ?? 0)
      const rarest = counts.reduce((best, count, index) => (count < counts[best]! ? index : best), 0)
      const matchesAt = (place: number) => run.every((token, index) => tokens[place - rarest + index] === token)
      return places.get(run[rarest])?.filter(matchesAt).length ?? 0
    },
    asLine(run: string[]): number {
      lines ??= Map.groupBy(linesOf(text), (line) => tokensOf(line).join(' '))
      return (run.length > 0 && lines.get(run.join(' '))?.length) || 0
    },
  }
}
