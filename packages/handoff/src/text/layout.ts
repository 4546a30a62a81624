import { plural } from '@agent-sync/contract/internal'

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

interface List<Item> {
  /** The most important first. */
  items: readonly Item[]
  /** Counts those that did not fit. */
  noun?: string
  /** `maxChars` is the room for the whole list. */
  line: (item: Item, maxChars: number) => string
  /** The reading order of those that fit. */
  order?: (a: Item, b: Item) => number
}

/** A section with as many items as fit, or none for no items. */
export function listSection<Item>(heading: string, weight: number, list: List<Item>): Section[] {
  const { items, noun, line, order = () => 0 } = list
  function fit(maxChars: number): Body {
    const shown: { item: Item; text: string }[] = []
    let used = 0
    for (const item of items) {
      const text = line(item, maxChars)
      used += text.length + 1
      if (used > maxChars) break
      shown.push({ item, text })
    }
    const missing = items.length - shown.length
    const lines = shown.sort((a, b) => order(a.item, b.item)).map(({ text }) => text)
    return { text: lines.join('\n'), leftOut: noun && missing > 0 ? plural(missing, noun) : undefined }
  }
  return items.length > 0 ? [{ heading, weight, fit }] : []
}
