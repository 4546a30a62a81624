import type { Stats } from 'node:fs'
import { createMerger, createReader, type Envelope, messageOf, type SourceAdapter } from '@agent-sync/contract'
import { type Checkpoint, isGone, type Position, type ReaderOptions } from '@agent-sync/contract/internal'
import { readChunks, readPlain } from './chunks.ts'
import { fingerprint, watchForRewrite } from './fingerprint.ts'
import { awaitSidecar, readSidecar } from './sidecar.ts'
import { type Batch, BATCH_BYTES, BATCH_ENVELOPES, type Source, stampOf, TAIL_BYTES } from './source.ts'

const PEEK_BYTES = 64 * 1024
const NEWLINE = 0x0a

/** A JSONL file, which grows at its end. */
export function fileSource(adapter: SourceAdapter, sourceId: string, path: string, stats: Stats): Source {
  const { size, ino, mtimeMs: modifiedMs } = stats
  const file: Source = {
    adapter,
    participant: adapter.participant,
    parserVersion: adapter.version,
    sourceId,
    path,
    size,
    inode: String(ino),
    modifiedMs,
    stamp: stampOf(ino, size, modifiedMs),
    isIntact: (position) => fingerprint(path, position.checkpoint.offset) === position.fingerprint,
    read: (...args) => readBatches(file, ...args),
  }
  return file
}

async function* readBatches(
  file: Source,
  start: Position | 'tail' | undefined,
  deadline: number,
  keepsOutput: ReaderOptions['keepsOutput'],
): AsyncGenerator<Batch> {
  const { adapter, path } = file
  const merger = createMerger()
  try {
    if (typeof start !== 'object' && !(await awaitSidecar(file, deadline))) return yield { kind: 'gone' }
    const from = start === 'tail' ? jumpToTail(file, (envelopes) => merger.add(envelopes)) : start?.checkpoint
    const reader = createReader(adapter, { path, from, sidecar: readSidecar(adapter, path), keepsOutput })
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
function jumpToTail({ adapter, path, size }: Source, add: (envelopes: Envelope[]) => void): Checkpoint {
  const reader = createReader(adapter, { path, sidecar: readSidecar(adapter, path) })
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
