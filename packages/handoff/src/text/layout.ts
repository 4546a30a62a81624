import { plural } from '@agent-sync/contract/internal'
import { quote } from './quote.ts'

export interface Body {
  text: string
  /** What did not fit, as in `3 files`. */
  leftOut?: string
}

export interface Section {
  heading: string
  /** Its share of the room when not everything fits. */
  weight: number
  /** Never longer than `maxChars`. */
  fit(maxChars: number): Body
}

/** The sections in at most `maxChars`. One that needs less than its share leaves the rest to the others. */
export function layOut(sections: readonly Section[], maxChars: number): { text: string; leftOut: string[] } {
  const headingOf = (section: Section) => `\n\n## ${section.heading}\n`
  let room = maxChars - sections.map(headingOf).join('').length
  let weight = sections.reduce((sum, section) => sum + section.weight, 0)

  const bodies = new Map(sections.map((section) => [section, section.fit(room)]))
  const need = (section: Section) => bodies.get(section)!.text.length / section.weight
  for (const section of sections.toSorted((a, b) => need(a) - need(b))) {
    const share = Math.floor((room * section.weight) / weight)
    if (bodies.get(section)!.text.length > share) bodies.set(section, section.fit(share))
    room -= bodies.get(section)!.text.length
    weight -= section.weight
  }

  const entries = [...bodies]
  return {
    text: entries.map(([section, { text }]) => text && headingOf(section) + text).join(''),
    leftOut: entries.flatMap(([, { leftOut }]) => leftOut ?? []),
  }
}

/** A body that quotes one text. */
export function quoted(text: string, name: string): Section['fit'] {
  return (maxChars) => {
    const fitted = quote(text, maxChars)
    return { text: fitted.text, leftOut: fitted.isCut ? `part of ${name}` : undefined }
  }
}

export interface List<Item> {
  /** The most important first. */
  items: readonly Item[]
  noun: string
  /** `maxChars` is the room for the whole list. */
  line: (item: Item, maxChars: number) => string
  /** Puts the lines that fit in reading order. */
  arrange?: (lines: string[]) => string[]
}

/** A body with as many items as fit. */
export function listed<Item>({ items, noun, line, arrange = (lines) => lines }: List<Item>): Section['fit'] {
  return (maxChars) => {
    const lines: string[] = []
    let used = 0
    for (const item of items) {
      const text = line(item, maxChars)
      used += text.length + 1
      if (used > maxChars) break
      lines.push(text)
    }
    const missing = items.length - lines.length
    return { text: arrange(lines).join('\n'), leftOut: missing > 0 ? plural(missing, noun) : undefined }
  }
}
