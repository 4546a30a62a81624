import type { Brief } from '../brief.ts'
import { type Body, listed, quoted, type Section } from './layout.ts'
import { inline } from './quote.ts'

const MIN_REQUEST_CHARS = 160

export function conversationSections(brief: Brief): Section[] {
  const { conclusion, lastAssistantMessage, notes } = brief
  const [goal, ...later] = brief.userMessages.length > 0 ? brief.userMessages : brief.delegatedTasks
  const latest = later.pop()
  const sections: Section[] = []

  if (goal !== undefined) sections.push({ heading: 'Goal', weight: 5, fit: quoted(goal, 'the goal') })
  if (later.length > 0) sections.push({ heading: 'Later requests, oldest first', weight: 4, fit: requests(later) })
  if (latest !== undefined)
    sections.push({ heading: 'Latest request', weight: 5, fit: quoted(latest, 'the latest request') })
  if (conclusion) {
    const heading = conclusion.answersLatestRequest ? 'Last conclusion' : 'Last conclusion (before the latest request)'
    sections.push({
      heading,
      weight: conclusion.answersLatestRequest ? 7 : 4,
      fit: quoted(conclusion.text, 'the conclusion'),
    })
  }
  if (lastAssistantMessage !== null && lastAssistantMessage !== conclusion?.text) {
    const fit = quoted(lastAssistantMessage, 'the last remark')
    sections.push({ heading: 'Last remark (not a conclusion)', weight: 2, fit })
  }
  if (notes.length > 0) {
    const fit = listed({ items: notes.toReversed(), noun: 'note', line: (note) => `> ${inline(note, 200)}` })
    sections.push({ heading: 'Its notes to peers, latest first', weight: 2, fit })
  }
  return sections
}

/** The latest that fit, a line each. A repeat such as "continue" takes room only once. */
function requests(texts: readonly string[]): (maxChars: number) => Body {
  const items = [...new Set(texts.toReversed())]
  return (maxChars) => {
    const lineChars = Math.max(MIN_REQUEST_CHARS, Math.floor(maxChars / items.length) - 5)
    const line = (text: string) => `- > ${inline(text, lineChars)}`
    const body = listed({ items, noun: 'earlier request', line, arrange: (lines) => lines.reverse() })(maxChars)
    const isCut = items.some((text) => text.length > lineChars)
    return { text: body.text, leftOut: body.leftOut ?? (isCut ? 'parts of later requests' : undefined) }
  }
}
