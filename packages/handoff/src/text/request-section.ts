// The person's own words. All are shortened to one shared length before any is dropped.
import { blockQuote, plural, quoted } from '@agent-sync/contract/internal'
import type { Brief, Request } from '../brief.ts'
import { RULE, VOICE, WISH } from '../cues.ts'
import { excerptOf } from './excerpt.ts'
import type { Body, Section } from './layout.ts'

/** The shared length never goes below this. */
const MIN_SHARE_CHARS = 45
const MAX_QUESTION_CHARS = 160
/** More than can ever fit. */
const MAX_REQUESTS = 120

interface Item {
  position: number
  line(shareChars: number): { text: string; isCut: boolean }
}

export function requestSection({ requests, delegatedTasks }: Brief): Section[] {
  const said = requests.length > 0 ? requests : delegatedTasks.map((text) => ({ text, at: 0 }))
  const heading = `What ${requests.length > 0 ? 'the user' : 'its parent'} said, oldest first`
  const weight = 18 + Math.min(said.length * 1.5, 60)
  return said.length > 0 ? [{ heading, weight, fit: fitRequests(said) }] : []
}

function fitRequests(said: readonly Request[]): Section['fit'] {
  const last = said.length - 1
  const isEnd = (position: number) => position === 0 || position === last
  // A repeat such as "continue" takes room only once.
  const latest = new Map(said.map(({ text, question }, position) => [`${question}\0${text}`, position]))
  const items = [...new Set([0, ...latest.values()])]
    .map((position) => ({
      position,
      worth: isEnd(position) ? Infinity : worthOf(said[position]!) + (position / last) * 1.5,
    }))
    .sort((a, b) => b.worth - a.worth)
  const ranked = items.slice(0, MAX_REQUESTS).map(({ position }) => itemOf(said[position]!, position, isEnd(position)))

  return (maxChars): Body => {
    const lengthAt = (shown: Item[], cap: number) =>
      shown.reduce((sum, item) => sum + item.line(cap).text.length + 1, 0)
    const count = largest(0, ranked.length, (n) => lengthAt(ranked.slice(0, n), MIN_SHARE_CHARS) <= maxChars)
    const shown = ranked.slice(0, count).sort((a, b) => a.position - b.position)
    const cap = largest(MIN_SHARE_CHARS, maxChars, (chars) => lengthAt(shown, chars) <= maxChars)
    const lines = shown.map((item) => item.line(cap))
    const cut = lines.some(({ isCut }) => isCut) ? 'parts of long requests' : undefined
    return {
      text: lines.map(({ text }) => text).join('\n'),
      leftOut: count < items.length ? plural(items.length - count, 'request') : cut,
    }
  }
}

/** Rules, corrections and choices are the last to go. Chores, questions and what was pasted are the first. */
function worthOf({ text, via, question }: Request): number {
  const isChoice = via === 'rejection' || question !== undefined
  const isChore = !question && Buffer.byteLength(text) < 25
  const isQuestion = /^[^.。!\n]*[?？]\s*$/.test(text)
  return (isChoice ? 2 : 0) + firmnessOf(text) - (isChore ? 1 : 0) - (isQuestion ? 2 : 0) - (isPasted(text) ? 2 : 0)
}

function firmnessOf(text: string): number {
  return RULE.test(text) ? 3 : WISH.test(text) ? 1.5 : 0
}

function isPasted(text: string): boolean {
  return text.length > 300 && !VOICE.test(text.slice(0, 120))
}

/** The first request sets the goal and the last the task at hand, so they get the most shares. */
function itemOf({ text, via, question }: Request, position: number, isEnd: boolean): Item {
  const whole = blockQuote(text, Infinity).text.replaceAll('\n', '\n  ')
  const shares = isEnd ? 5 : isPasted(text) ? 1.2 : 2.5
  let excerpt: ReturnType<typeof excerptOf> | undefined
  return {
    position,
    line(shareChars) {
      const maxChars = Math.floor(shareChars * shares)
      // A question takes the room that its reply leaves.
      const questionChars = Math.min(MAX_QUESTION_CHARS, maxChars - whole.length)
      const asked = question && questionChars >= 50 && `(to ${quoted(question, questionChars)}) `
      const how = asked || (via === 'rejection' ? '(refusing) ' : '')
      if (whole.length <= maxChars) return { text: `- ${how}${whole}`, isCut: false }
      excerpt ??= excerptOf(text, (sentence) => firmnessOf(sentence.text) + Number(VOICE.test(sentence.text)))
      return { text: `- ${how}> ${excerpt(maxChars)}`, isCut: true }
    },
  }
}

/** The largest number up to `max` that fits, or `min`. */
function largest(min: number, max: number, fits: (value: number) => boolean): number {
  while (min < max) {
    const middle = Math.ceil((min + max) / 2)
    if (fits(middle)) min = middle
    else max = middle - 1
  }
  return min
}
