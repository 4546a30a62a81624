import { sentencesOf } from './sentences.ts'

/** A longer reply speaks for itself. */
const MAX_REPLY_BYTES = 60
const LABEL =
  /^(?:(?:let'?s|go with|do|use|option|plan|ok|yes|选择?|用|就|按|方案|第)[\s,，]*)*([a-e]|\d)(?![a-z\d'’]| [a-z]{2,} [a-z])/i
const ASSENT =
  /^(?:y|yes|yeah|yep|ok|okay|sure|no|nope|please|both|all|go|do|agreed?|sounds|the (?:first|second|last|former|latter))\b|^[好是对行可要不都嗯]/i

/** What a short reply such as "B" or "yes" answers: the option that it names, or the last question before it. */
export function questionOf(reply: string, answer: string): string | undefined {
  if (Buffer.byteLength(reply) > MAX_REPLY_BYTES) return undefined
  const label = LABEL.exec(reply.trim())?.[1]
  // A few words straight after a question answer it, whatever they are.
  const isTerse =
    Buffer.byteLength(reply) <= MAX_REPLY_BYTES / 3 && /^[^/?？]+$/.test(reply) && /[?？]\W*$/.test(answer.slice(-20))
  if (!label && !isTerse && !ASSENT.test(reply.trim())) return undefined
  const question = sentencesOf(answer).findLast(({ text }) => /[?？]$/.test(text))?.text
  const parts = [question, label && optionOf(label, answer)].filter((part) => part !== undefined)
  return parts.length > 1 && parts[0]!.includes(parts[1]!) ? question : parts.join(' ') || undefined
}

function optionOf(label: string, answer: string): string | undefined {
  const option = new RegExp(
    String.raw`(?:^[-*#(\s]*|option |方案 ?|[\s(（：])(${label.toUpperCase()}[.):：、）].*)`,
    'gim',
  )
  return [...answer.replaceAll('**', '').matchAll(option)].at(-1)?.[1]?.trim()
}
