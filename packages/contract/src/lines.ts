/** A longer line is skipped, without being held in memory. */
export const MAX_LINE_BYTES = 64 * 1024 * 1024

const NEWLINE = 0x0a
const RETURN = 0x0d

export interface LineSplitter {
  /** The offset of the first line that has not ended. */
  readonly offset: number
  /** The chunk may be reused after the call. */
  push(chunk: Uint8Array): void
  /** Ends the unfinished line if `isWhole` accepts it. */
  flush(isWhole: (line: Buffer) => boolean): void
}

/** Splits on byte 0x0A alone. `onLine` gets undefined in place of a line that is too long. */
export function splitLines(start: number, onLine: (line: Buffer | undefined, offset: number) => void): LineSplitter {
  let offset = start
  let held: Buffer[] = []
  let heldBytes = 0

  function end(last: Buffer, terminatorBytes: number): void {
    const bytes = heldBytes + last.length
    const line = bytes > MAX_LINE_BYTES ? undefined : heldBytes === 0 ? last : Buffer.concat([...held, last])
    if (heldBytes > 0) held = []
    heldBytes = 0
    onLine(line, offset)
    offset += bytes + terminatorBytes
  }

  return {
    get offset() {
      return offset
    },
    push(bytes) {
      const chunk = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
      let from = 0
      for (let to = chunk.indexOf(NEWLINE); to !== -1; to = chunk.indexOf(NEWLINE, from)) {
        end(chunk.subarray(from, to), 1)
        from = to + 1
      }
      heldBytes += chunk.length - from
      if (heldBytes > MAX_LINE_BYTES) held = []
      else if (from < chunk.length) held.push(Buffer.from(chunk.subarray(from)))
    },
    flush(isWhole) {
      if (held.length > 0 && isWhole(Buffer.concat(held))) end(Buffer.alloc(0), 0)
    },
  }
}

/** The line without a byte order mark and the white space around it. */
export function trimLine(line: Buffer): Buffer {
  let from = line[0] === 0xef && line[1] === 0xbb && line[2] === 0xbf ? 3 : 0
  let to = line.length
  while (from < to && line[from]! <= 0x20) from++
  while (to > from && line[to - 1]! <= 0x20) to--
  return to - from === line.length ? line : line.subarray(from, to)
}

/** The bytes with LF for each CR, so that offsets stay. JSON escapes a CR in a string, so a raw one only ends a line. */
export function withLineFeeds(chunk: Uint8Array): Uint8Array {
  const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length)
  if (!bytes.includes(RETURN)) return chunk
  const copy = Buffer.from(bytes)
  for (let at = copy.indexOf(RETURN); at !== -1; at = copy.indexOf(RETURN, at)) copy[at] = NEWLINE
  return copy
}
