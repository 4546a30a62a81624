import { inline } from '@agent-sync/contract/internal'
import { type Sentence, sentencesOf } from '../sentences.ts'

const GAP = ' … '
const MIN_PART_CHARS = 50
const SHORT_CHARS = 60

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
      // A long last sentence must not push out a rule.
      const endScore = sentence.text.length <= SHORT_CHARS ? 100 : 2
      const score = index === first ? 1000 : worth(sentence) + (index === last ? endScore : 0)
      return { index, score, depth: Math.min(index, last - index), line: inline(sentence.text, Infinity) }
    })
    .sort((a, b) => b.score - a.score || a.depth - b.depth || b.index - a.index)

  return (maxChars) => {
    const kept = new Map<number, string>()
    let room = maxChars
    for (const { index, score, line } of ranked) {
      const share = room - GAP.length
      if (share < MIN_PART_CHARS / 2) break
      if (line.length <= share) kept.set(index, line)
      else if (score === 0 || share < MIN_PART_CHARS) continue
      // A long first sentence loses its end and a long last one its start, so that one gap stands for both cuts.
      else if (index === first && index < last) kept.set(index, `${headOf(line, Math.floor(share * 0.6))} …`)
      else if (index === last && index > first) kept.set(index, `… ${tailOf(line, share - 2)}`)
      else kept.set(index, withoutMiddle(line, share))
      room -= kept.get(index)!.length + GAP.length
    }
    const after = (index: number) => {
      if (index === last) return ''
      return !kept.has(index + 1) ? GAP : sentences[index + 1]!.startsLine ? lineBreak : ' '
    }
    const parts = [...kept].sort(([a], [b]) => a - b).map(([index, line]) => line + after(index))
    return (
      parts
        .join('')
        .replace(/…(?: +…)+/g, '…')
        .trimEnd() || inline(text, maxChars)
    )
  }
}

export function withoutMiddle(line: string, maxChars: number): string {
  if (line.length <= maxChars) return line
  const endChars = Math.floor(maxChars * 0.35)
  return headOf(line, maxChars - endChars - GAP.length) + GAP + tailOf(line, endChars)
}

// Both cut between words where there are any.
const headOf = (line: string, chars: number) =>
  line
    .slice(0, chars)
    .replace(/ \S{0,20}$/, '')
    .toWellFormed()
const tailOf = (line: string, chars: number) =>
  line
    .slice(-chars)
    .replace(/^\S{0,20} /, '')
    .toWellFormed()
