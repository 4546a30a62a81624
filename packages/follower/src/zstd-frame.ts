import { closeSync, openSync, readSync } from 'node:fs'

const MAGIC = 0xfd2fb528
const RUN_LENGTH_BLOCK = 1

/** Whether the file ends inside the frame that starts there (RFC 8878). Node 22 takes that for the frame's end. */
export function isFrameCut(path: string, start: number, size: number): boolean {
  const fd = openSync(path, 'r')
  const read = (position: number, bytes: number) => {
    const buffer = Buffer.alloc(bytes)
    readSync(fd, buffer, 0, bytes, position)
    return buffer.readUIntLE(0, bytes)
  }
  try {
    if (read(start, 4) !== MAGIC) return size - start < 4
    const flags = read(start + 4, 1)
    const isSingleSegment = (flags >> 5) & 1
    let at = start + 6 - isSingleSegment + [0, 1, 2, 4][flags & 3]! + [isSingleSegment, 2, 4, 8][flags >> 6]!
    while (at < size) {
      const block = read(at, 3)
      at += 3 + (((block >> 1) & 3) === RUN_LENGTH_BLOCK ? 1 : block >> 3)
      if (block & 1) return at + (flags & 4) > size
    }
    return true
  } finally {
    closeSync(fd)
  }
}
