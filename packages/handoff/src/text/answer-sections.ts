// What the session itself said.
import { blockQuote, inline, plural } from '@agent-sync/contract/internal'
import type { Brief, Point } from '../brief.ts'
import { worthOf } from '../points.ts'
import { excerptOf, withoutMiddle } from './excerpt.ts'
import { listSection, type Section } from './layout.ts'

const MAX_POINT_CHARS = 240

export function pointSections({ points }: Brief): Section[] {
  const section = (heading: string, weight: number, kinds: Point['kind'][]) =>
    listSection(heading, weight, {
      items: points.filter(({ kind }) => kinds.includes(kind)),
      line: ({ text }) => `- > ${withoutMiddle(inline(text, Infinity), MAX_POINT_CHARS)}`,
      order: (a, b) => a.at - b.at,
    })
  return [
    ...section('Decisions and results of earlier turns', 5, ['decision', 'delivery', 'result']),
    ...section('Temporary or open in earlier turns (perhaps settled since)', 7, ['temporary', 'open']),
  ]
}

export function closingSections({ conclusion, lastAssistantMessage, notes }: Brief): Section[] {
  const when = conclusion?.answersLatestRequest ? '' : ' (before the latest request)'
  const remark = lastAssistantMessage === conclusion?.text ? null : lastAssistantMessage
  return [
    ...quoteSection(`Last conclusion${when}`, when ? 6 : 8, conclusion?.text, 'the conclusion'),
    ...quoteSection('Last remark (not a conclusion)', 3, remark, 'the last remark'),
    ...listSection('Its notes to peers, latest first', 2, {
      items: notes.toReversed(),
      noun: 'note',
      line: (note) => `- > ${inline(note, 200)}`,
    }),
  ]
}

export function summarySection({ summary, requests }: Brief): Section[] {
  const later = requests.filter(({ at }) => at > (summary?.at ?? 0)).length
  const when = later > 0 ? `${plural(later, 'request')} ago` : 'after the latest request'
  return quoteSection(`Its summary at a compaction, ${when}`, later > 5 ? 3 : 6, summary?.text, 'the summary')
}

/** Too long a text keeps its start, its end and what is decided, temporary or open. */
function quoteSection(heading: string, weight: number, text: string | null | undefined, name: string): Section[] {
  if (!text) return []
  const whole = blockQuote(text, Infinity).text
  const fit = (maxChars: number) =>
    whole.length <= maxChars
      ? { text: whole }
      : {
          text: `> ${excerptOf(text, worthOf, '\n> ')(maxChars - 2)}`,
          leftOut: `part of ${name}`,
        }
  return [{ heading, weight, fit }]
}
