export const REDACTED = '[redacted]'

export type Span = readonly [start: number, end: number]

/** Replaces the spans that `find` gives at each match of the global `hint`. */
export function redactSpans(text: string, hint: RegExp, find: (hit: RegExpExecArray) => Span[]): string {
  let safe = ''
  let from = (hint.lastIndex = 0)
  for (let hit = hint.exec(text); hit; hit = hint.exec(text)) {
    for (const [start, end] of find(hit).sort(([a], [b]) => a - b)) {
      if (start >= from) safe += text.slice(from, start) + REDACTED
      from = Math.max(from, end)
    }
    if (hint.lastIndex < from) hint.lastIndex = from
  }
  return from === 0 ? text : safe + text.slice(from)
}

export function matchAt(sticky: RegExp, text: string, index: number): RegExpExecArray | null {
  sticky.lastIndex = index
  return sticky.exec(text)
}
