import { createMerger, createReader, type Envelope, messageOf } from '@agent-sync/contract'
import type { Checkpoint, Position, ReaderOptions } from '@agent-sync/contract/internal'
import { readChunks, readPlain } from './chunks.ts'
import { isGone, type SourceFile } from './files.ts'
import { fingerprint, watchForRewrite } from './fingerprint.ts'

/** Large enough to spread a commit's cost, small enough that no other writer waits long. */
const BATCH_ENVELOPES = 400
export const BATCH_BYTES = 8 * 1024 * 1024
export const TAIL_BYTES = 256 * 1024
const PEEK_BYTES = 64 * 1024
const NEWLINE = 0x0a

export type Batch =
  | { kind: 'part' | 'last'; envelopes: Envelope[]; position: Position; bytes: number }
  | { kind: 'failed'; envelopes: Envelope[]; message: string }
  | { kind: 'gone' | 'rewritten' }

/**
 * Reads on from a position, from the first byte, or, given `tail`, line 1 and the end. A batch is cut short at the
 * deadline. It never throws: a file's faults concern that file alone.
 */
export async function* readBatches(
  file: SourceFile,
  start: Position | 'tail' | undefined,
  deadline: number,
  keepsOutput: ReaderOptions['keepsOutput'],
): AsyncGenerator<Batch> {
  const { adapter, path } = file
  const merger = createMerger()
  try {
    const from = start === 'tail' ? jumpToTail(file, (envelopes) => merger.add(envelopes)) : start?.checkpoint
    const reader = createReader(adapter, { path, from, keepsOutput })
    const rewrite = watchForRewrite(path, from?.offset ?? 0, start === 'tail' ? undefined : start?.fingerprint)
    let bytes = 0

    function cut(kind: 'part' | 'last'): Batch {
      const checkpoint = reader.checkpoint()
      const position = { checkpoint, fingerprint: fingerprint(path, checkpoint.offset) }
      // Asked last, or the fingerprint could be of bytes that were never read.
      return rewrite.hasHappened() ? { kind: 'rewritten' } : { kind, envelopes: merger.take(), position, bytes }
    }

    for await (const chunk of readChunks(path, from?.offset)) {
      if (rewrite.hasHappened()) return yield { kind: 'rewritten' }
      rewrite.passed(chunk)
      merger.add(reader.push(chunk))
      bytes += chunk.length
      if (merger.size < BATCH_ENVELOPES && bytes < BATCH_BYTES && Date.now() < deadline) continue
      yield cut('part')
      bytes = 0
    }
    merger.add(reader.flush())
    yield cut('last')
  } catch (error) {
    yield isGone(error) ? { kind: 'gone' } : { kind: 'failed', envelopes: merger.take(), message: messageOf(error) }
  }
}

/** Reads line 1, which says whose file it is, and gives the point near the end from which to go on. */
function jumpToTail({ adapter, path, size }: SourceFile, add: (envelopes: Envelope[]) => void): Checkpoint {
  const reader = createReader(adapter, { path })
  for (const chunk of readPlain(path, 0, PEEK_BYTES)) {
    // Blank lines may come first.
    for (let from = 0; from < chunk.length;) {
      const to = chunk.indexOf(NEWLINE, from) + 1 || chunk.length
      add(reader.push(chunk.subarray(from, to)))
      from = to
      const head = reader.checkpoint()
      if (head.counts.lines > 0)
        return { ...head, offset: Math.max(head.offset, lineStartAfter(path, size - TAIL_BYTES)) }
    }
  }
  return reader.checkpoint()
}

function lineStartAfter(path: string, offset: number): number {
  let position = Math.max(0, offset)
  for (const chunk of readPlain(path, position, PEEK_BYTES)) {
    const end = chunk.indexOf(NEWLINE)
    if (end !== -1) return position + end + 1
    position += chunk.length
  }
  return position
}
