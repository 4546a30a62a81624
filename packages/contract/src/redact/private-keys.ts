import { REDACTED } from './spans.ts'

const EDGE = /-----(BEGIN|END) [A-Z0-9 ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----/g
const BASE64_LINE = /[A-Za-z0-9+/=]{40}/
/** Between a key's lines: a line end, real or written out, and any indent, quotes, line number or diff mark. */
const NEXT_LINE = /(?:[\s"',+>#*-]|\\[rn]|\d{1,6}[\t:→]){0,24}?[A-Za-z0-9+/=]{16,}/y
const BODY_CHAR = /[A-Za-z0-9+/=\r\n\\]/
const MIN_BODY_CHARS = 16

/** Replaces each key's body, also when the text has only its first or only its last line. */
export function redactPrivateKeys(text: string): string {
  const edges = [...text.matchAll(EDGE)]
  let safe = ''
  let from = 0
  for (const [index, edge] of [...edges, undefined].entries()) {
    const to = edge?.index ?? text.length
    const isAfterBegin = edges[index - 1]?.[1] === 'BEGIN'
    safe += withoutBody(text.slice(from, to), isAfterBegin, edge?.[1] === 'END') + (edge?.[0] ?? '')
    from = to + (edge?.[0].length ?? 0)
  }
  return safe
}

/** Code that only mentions both edges has no base64 between them, and stays. */
function withoutBody(stretch: string, isAfterBegin: boolean, isBeforeEnd: boolean): string {
  if (isAfterBegin && isBeforeEnd && (BASE64_LINE.test(stretch) || bodyEnd(stretch) > 0)) return REDACTED
  const end = isAfterBegin ? bodyEnd(stretch) : 0
  if (end > 0) return REDACTED + stretch.slice(end)
  if (!isBeforeEnd) return stretch

  let start = stretch.length
  while (start > 0 && BODY_CHAR.test(stretch[start - 1]!)) start--
  return stretch.length - start < MIN_BODY_CHARS ? stretch : stretch.slice(0, start) + REDACTED
}

function bodyEnd(stretch: string): number {
  let end = (NEXT_LINE.lastIndex = 0)
  while (NEXT_LINE.test(stretch)) end = NEXT_LINE.lastIndex
  return end
}
