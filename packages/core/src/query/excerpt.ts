// Which part of a long text a hit shows.
import { parseQuestion, type WeightedTerm } from '@agent-sync/bus'
import { clip } from '@agent-sync/contract'

/** Finds where a match begins in a text, of which `maxChars` will be shown. Below 0 for nowhere. */
export type Locator = (text: string, maxChars: number) => number

/** The text round its match, as written, with `…` at each cut. `headChars` of its start are shown in any case. */
export function excerptOf(text: string, locate: Locator, maxChars: number, headChars = 0): string {
  const at = text.length > maxChars ? locate(text, maxChars) : 0
  if (at <= maxChars / 3) return clip(text, maxChars)
  const lead = Math.floor((maxChars - headChars) / (headChars > 0 ? 6 : 3))
  const start = Math.min(at - lead, text.length - (maxChars - headChars) + 1)
  return clip(
    `${text.slice(0, Math.min(headChars, start))}…${text.slice(start, start + maxChars)}`.toWellFormed(),
    maxChars,
  )
}

/** Where the words stand side by side, else the first. */
export function locateWords(words: readonly string[]): Locator {
  return (text) => {
    const lower = text.toLowerCase()
    const together = lower.indexOf(words.join(' '))
    return together >= 0 ? together : lower.indexOf(words[0]!)
  }
}

/** Where the rarest terms stand closest together. */
export function locateTerms(terms: readonly WeightedTerm[]): Locator {
  return (text, maxChars) => {
    const lower = text.toLowerCase()
    const places = terms.map((term) => term.find(text, lower).map(({ at }) => at))
    const weightFrom = (start: number) =>
      terms.reduce(
        (sum, { weight }, term) =>
          sum + (places[term]!.some((at) => at >= start && at < start + maxChars / 2) ? weight : 0),
        0,
      )
    const starts = places.flat().sort((a, b) => a - b)
    const weights = starts.map(weightFrom)
    return starts[weights.indexOf(Math.max(...weights))] ?? -1
  }
}

/** The word to highlight in a hit's text, of which `maxChars` will be shown. Empty where there is none. */
export function markerOf(query: string, maxChars: number): (text: string) => { start: number; end: number } {
  const terms = parseQuestion(query).terms.map((term) => ({ ...term, weight: 1 }))
  const locate = locateTerms(terms)
  return (text) => {
    const [start, lower] = [locate(text, maxChars), text.toLowerCase()]
    const term = terms.find(({ find }) => find(text, lower).some(({ at }) => at === start))
    if (!term) return { start: 0, end: 0 }
    const word = /^[a-z0-9]+$/.test(term.text) ? /^[a-z0-9]+/i.exec(text.slice(start))?.[0] : undefined
    return { start, end: start + (word ?? term.text).length }
  }
}
