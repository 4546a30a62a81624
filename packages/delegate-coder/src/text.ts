/** Keeps the end, where a failed command says what went wrong. */
export function tail(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text
  const kept = text.slice(-maxChars).replace(/^[\uDC00-\uDFFF]/, '')
  return `[${text.length - kept.length} earlier characters left out]\n${kept}`
}

export function splitLines(text: string): string[] {
  return text.split(/\r\n|[\n\r\u0085\u2028\u2029]/)
}

/** Marks each line as someone else's words. */
export function quote(text: string): string {
  return splitLines(text)
    .map((line) => `> ${line}`.trimEnd())
    .join('\n')
}
