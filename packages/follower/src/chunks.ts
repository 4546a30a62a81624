import { closeSync, createReadStream, openSync, readSync, statSync } from 'node:fs'
import { isCompressed } from './source.ts'
import { isFrameCut } from './zstd-frame.ts'

const CHUNK_BYTES = 256 * 1024

/** A file's bytes from `offset` on, decompressed if it is a `.zst`. Each chunk is valid until the next is asked for. */
export function readChunks(path: string, offset = 0): Iterable<Buffer> | AsyncIterable<Buffer> {
  return isCompressed(path) ? skip(decompress(path), offset) : readPlain(path, offset, CHUNK_BYTES)
}

/** Reads into a new buffer of that size, or into the one given. Each chunk ends with the first `overlap` bytes of the next. */
export function* readPlain(path: string, offset: number, into: number | Buffer, overlap = 0): Generator<Buffer> {
  const fd = openSync(path, 'r')
  try {
    const buffer = typeof into === 'number' ? Buffer.allocUnsafe(into) : into
    for (let position = offset, bytes; (bytes = readSync(fd, buffer, { position })) > 0;) {
      yield buffer.subarray(0, bytes)
      position += Math.min(bytes, buffer.length - overlap)
    }
  } finally {
    closeSync(fd)
  }
}

/** Frame by frame: Node 22 stops silently after the first. */
async function* decompress(path: string): AsyncGenerator<Buffer> {
  const { createZstdDecompress } = process.getBuiltinModule('node:zlib')
  for (let start = 0; start < statSync(path).size;) {
    const source = createReadStream(path, { start })
    const frame = createZstdDecompress({ chunkSize: CHUNK_BYTES })
    try {
      yield* source.on('error', (error) => frame.destroy(error)).pipe(frame)
    } finally {
      // Until the file is closed, Windows cannot move or remove its folder.
      await new Promise((resolve) => source.close(resolve))
    }
    if (isFrameCut(path, start, statSync(path).size)) throw new Error('unexpected end of file')
    if (frame.bytesWritten === 0) return
    start += frame.bytesWritten
  }
}

async function* skip(chunks: AsyncIterable<Buffer>, bytes: number): AsyncGenerator<Buffer> {
  let left = bytes
  for await (const chunk of chunks) {
    if (left < chunk.length) yield chunk.subarray(left)
    left = Math.max(0, left - chunk.length)
  }
}
