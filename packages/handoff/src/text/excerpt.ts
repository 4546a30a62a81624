import { inline } from '@agent-sync/contract/internal'
import { type Sentence, sentencesOf } from '../sentences.ts'

const GAP = ' … '
const MIN_PART_CHARS = 50

/**
 * Shortens a text to at most `maxChars`, by whole sentences where it can: the first, the last, those that have
 * some `worth`, and then the rest from both ends inwards. `lineBreak` stands between two that were on different lines.
 */
export function excerptOf(
  text: string,
  worth: (sentence: Sentence) => number,
  lineBreak = ' ',
): (maxChars: number) => string {
  const sentences = sentencesOf(text)
  const last = sentences.length - 1
  const first = Math.max(
    0,
    sentences.findIndex(({ text, heading }) => text !== heading || text.length > MIN_PART_CHARS),
  )
  const ranked = sentences
    .map((sentence, index) => {
      const score = index === first ? 2000 : index === last ? 1000 : worth(sentence)
      return { index, score, depth: Math.min(index, last - index), line: inline(sentence.text, Infinity) }
    })
    .sort((a, b) => b.score - a.score || a.depth - b.depth || b.index - a.index)

  return (maxChars) => {
    const kept = new Map<number, string>()
    let room = maxChars
    for (const { index, score, line } of ranked) {
      // A long first sentence leaves room for the last.
      const next =
        index === first && ranked[1] ? Math.min(ranked[1].line.length + GAP.length, Math.floor(room * 0.4)) : 0
      const share = room - GAP.length - next
      if (share < MIN_PART_CHARS / 2) break
      if (line.length > share && (score === 0 || share < MIN_PART_CHARS)) continue
      kept.set(index, withoutMiddle(line, share))
      room -= kept.get(index)!.length + GAP.length
    }
    const after = (index: number) => {
      if (index === last) return ''
      return !kept.has(index + 1) ? GAP : sentences[index + 1]!.startsLine ? lineBreak : ' '
    }
    const parts = [...kept].sort(([a], [b]) => a - b).map(([index, line]) => line + after(index))
    return parts.join('').trimEnd() || inline(text, maxChars)
  }
}

/** Cuts between words where there are any. */
export function withoutMiddle(line: string, maxChars: number): string {
  if (line.length <= maxChars) return line
  const endChars = Math.floor(maxChars * 0.35)
  const head = line.slice(0, maxChars - endChars - GAP.length).replace(/ \S{0,20}$/, '')
  return (head + GAP + line.slice(-endChars).replace(/^\S{0,20} /, '')).toWellFormed()
}
