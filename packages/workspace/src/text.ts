import { attempt } from '@agent-sync/contract/internal'

export const MAX_FILE_BYTES = 1024 * 1024

type Encoding = 'utf-16le' | 'utf-16be' | 'bytes'

/** As git judges it, by a zero byte near the start. But UTF-16, which PowerShell writes, is text too. */
export function isText(bytes: Buffer): boolean {
  return encodingOf(bytes) !== 'bytes' || !bytes.subarray(0, 8000).includes(0)
}

export function encodingOf(bytes: Buffer): Encoding {
  const mark = bytes.length >= 2 && bytes.length % 2 === 0 ? bytes.readUInt16BE() : 0
  return mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'bytes'
}

/** A string that splits into lines at `\n`, and that `fromExact` turns back into the same bytes. */
export function toExact(bytes: Buffer, encoding: Encoding): string {
  if (encoding === 'bytes') return bytes.toString('latin1')
  return (encoding === 'utf-16be' ? Buffer.from(bytes).swap16() : bytes).toString('utf16le')
}

export function fromExact(text: string, encoding: Encoding): Buffer {
  const bytes = Buffer.from(text, encoding === 'bytes' ? 'latin1' : 'utf16le')
  return encoding === 'utf-16be' ? bytes.swap16() : bytes
}

/** For showing. What is not UTF-8 is most often GBK, the default of Chinese Windows. */
export function toReadable(bytes: Buffer): string {
  const encoding = encodingOf(bytes)
  for (const label of encoding === 'bytes' ? ['utf-8', 'gb18030'] : [encoding]) {
    const text = attempt(() => new TextDecoder(label, { fatal: true, ignoreBOM: encoding === 'bytes' }).decode(bytes))
    if (text !== undefined) return text
  }
  return bytes.toString('latin1')
}

/** Each with its line ending. */
export function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? []
}

/** Changes the text only if it has one kind of line ending throughout, and the model has the other. */
export function withEndingsOf(model: string, text: string): string {
  const [wanted, present] = [endingOf(model), endingOf(text)]
  return wanted && present && wanted !== present ? text.replaceAll(present, wanted) : text
}

/** How many lines all the lists share at their start, and how many more at their end. */
export function commonEnds(first: string[], ...others: string[][]): { start: number; end: number } {
  const shortest = Math.min(first.length, ...others.map(({ length }) => length))
  const isShared = (index: number) => others.every((lines) => lines.at(index) === first.at(index))
  let [start, end] = [0, 0]
  while (start < shortest && isShared(start)) start++
  while (start + end < shortest && isShared(-1 - end)) end++
  return { start, end }
}

function endingOf(text: string): string | undefined {
  const [crlf, lf] = [text.includes('\r\n'), /(?<!\r)\n/.test(text)]
  return crlf === lf ? undefined : crlf ? '\r\n' : '\n'
}
