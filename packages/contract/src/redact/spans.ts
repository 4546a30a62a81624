export const REDACTED = '[redacted]'

export type Span = readonly [start: number, end: number]

/** Replaces the spans that `find` gives at each match of the global `hint`, except at those within a span. */
export function redactSpans(text: string, hint: RegExp, find: (hit: RegExpExecArray) => Span[]): string {
  const spans: Span[] = []
  let ahead: Span[] = []
  hint.lastIndex = 0
  for (let hit = hint.exec(text); hit; hit = hint.exec(text)) {
    const { index } = hit
    if (ahead.length > 0) ahead = ahead.filter(([, end]) => end > index)
    if (ahead.some(([start]) => start <= index)) continue
    const found = find(hit)
    spans.push(...found)
    ahead.push(...found)
  }
  let safe = ''
  let from = 0
  for (const [start, end] of spans.sort(([a], [b]) => a - b)) {
    if (start >= from) safe += text.slice(from, start) + REDACTED
    from = Math.max(from, end)
  }
  return safe + text.slice(from)
}

export function matchAt(sticky: RegExp, text: string, index: number): RegExpExecArray | null {
  sticky.lastIndex = index
  return sticky.exec(text)
}
