// The person also speaks in the result of a call: by refusing it, or by answering the question that it asks.
import { asObject, type JsonObject } from '@agent-sync/contract'
import { emitInterjection, emitReplies, type Entry, textOf } from '@agent-sync/contract/parser'

const FEEDBACK = /^(?:The user doesn't want to|Permission for this tool use was denied).{0,300}?the user said:\s+/i
const HOST_NOTE = /\n\nNote: The user's next message[^]*$/
/** The program's words for a person who would rather talk, with the answers given so far. */
const CLARIFY = 'The user wants to clarify these questions.'
const LISTED_ANSWER = /^ *- "(.*)"\n +Answer: (.*)$/gm
const QUOTED_ANSWER = /"([^"]{1,1000})"="([^]*?)"(?=, "|\. | user notes: |\.?$)/g

export function readRefusal(entry: Entry, callId: string, text: string): void {
  const opening = FEEDBACK.exec(text)?.[0]
  if (!opening) return
  const said = text.slice(opening.length).replace(HOST_NOTE, '').trim()
  if (said.startsWith(CLARIFY)) emitReplies(entry, callId, pairsIn(said, LISTED_ANSWER))
  else emitInterjection({ ...entry, id: callId }, { text: said, via: 'rejection' })
}

/** A sub-agent's record may have no details. */
export function readAnswers(entry: Entry, callId: string, details: JsonObject, text: string): void {
  const replies = Object.entries(asObject(details.answers)).map(([question, answer]) => {
    const { notes } = asObject(asObject(details.annotations)[question])
    return [question, textOf([answer, notes === answer ? '' : notes])] as const
  })
  emitReplies(entry, callId, replies.length > 0 ? replies : pairsIn(text, QUOTED_ANSWER))
}

function pairsIn(text: string, pattern: RegExp): [string, string][] {
  return Array.from(text.slice(0, 20_000).matchAll(pattern), ([, question, answer]) => [question!, answer!])
}
