// Hits and conversations, for a model.
import { codeBlock, formatTime, inline, quoted } from '@agent-sync/contract/internal'
import type { Conversation } from '../query/conversation.ts'
import type { Hit } from '../query/hits.ts'

const TITLE_CHARS = 60
/** Of each event but the one that was asked for. */
const NEIGHBOUR_CHARS = 700

/** A session's title comes with its first hit. */
export function renderHits(hits: readonly Hit[], maxChars: number): string[] {
  return hits.map((hit, index) => {
    const isFirst = hits.findIndex(({ sessionId }) => sessionId === hit.sessionId) === index
    const head = `${timeOf(hit)} ${isFirst ? titledName(hit) : name(hit)} #${inline(hit.id, 200)} ${hit.kind}:`
    return head + asWritten(hit.excerpt ?? hit.text, maxChars)
  })
}

export function renderEvent(event: Hit, maxChars: number): string {
  return `${timeOf(event)} #${event.id} ${event.kind}:${asWritten(event.text, maxChars)}`
}

/** As many events as fit, taken in turn from either side of the one that was asked for. */
export function renderConversation(found: Conversation, maxChars: number): { events: Hit[]; text: string } {
  const { events, anchor } = found
  const at = Math.max(
    0,
    events.findIndex(({ id }) => id === anchor),
  )
  const anchorChars = maxChars - (events.length > 1 ? maxChars / 2 : 500)
  const lines = events.map((event, index) => renderEvent(event, index === at ? anchorChars : NEIGHBOUR_CHARS))
  let [first, last, room] = [at, at, maxChars - lines[at]!.length]
  const take = (line: string | undefined) => line !== undefined && line.length < room && (room -= line.length + 1) >= 0
  for (let size = -1; size < last - first;) {
    size = last - first
    if (take(lines[first - 1])) first--
    if (take(lines[last + 1])) last++
  }

  const shown = events.slice(first, last + 1)
  const isCut = shown.some(({ id, text }) => id !== anchor && text.length > NEIGHBOUR_CHARS)
  const goOn = (way: string, index: number, isNext: boolean) =>
    `${way}: around: "${events[index]!.id}"${isNext ? '' : ', with a higher limit if this was all'}.`
  const text = [
    `From ${titledName(events[at]!)}, in order.`,
    ...lines.slice(first, last + 1),
    first > 0 ? goOn('Earlier', first - 1, true) : found.hasEarlier && goOn('Earlier', first, first < at),
    last + 1 < events.length ? goOn('Later', last + 1, true) : found.hasLater && goOn('Later', last, last > at),
    isCut && '"…" marks a cut. For more of one text, give its id as around, with limit: 1.',
  ]
  return { events: shown, text: text.filter(Boolean).join('\n') }
}

/** Between quotation marks if one line holds it unchanged, and otherwise in a fenced block. */
function asWritten(text: string, maxChars: number): string {
  return /[^\S ]| {2}/.test(text.trim()) || text.length > maxChars
    ? `\n${codeBlock(text, maxChars)}`
    : ` ${quoted(text, maxChars)}`
}

const timeOf = ({ ts }: Hit) => formatTime(ts).slice(5)
const name = ({ participant, shortId }: Hit) => inline(`${participant} ${shortId}`, 80)
const titledName = (hit: Hit) => (hit.title ? `${name(hit)} ${quoted(hit.title, TITLE_CHARS)}` : name(hit))
