// Reads parts of one source. A parser can carry on only from a checkpoint, so a part runs from one to the next.
import { createMerger, createReader, type Envelope, type SourceAdapter } from '@agent-sync/contract'
import type { Checkpoint, Position, ReaderOptions } from '@agent-sync/contract/internal'
import { readPlain } from './chunks.ts'
import { fingerprint } from './fingerprint.ts'
import { readRecords } from './records.ts'
import { readSidecar } from './sidecar.ts'
import { isCompressed, isInFile } from './source.ts'

/** From one byte offset to another. The last one runs to infinity. */
export interface Stretch {
  from: number
  to: number
  start?: Checkpoint
}

export type Stretches = ReturnType<typeof openStretches>

/** The least that is worth a checkpoint. */
export const STRETCH_BYTES = 1024 * 1024
/** Small enough to stay in the processor's cache. */
const CHUNK_BYTES = 64 * 1024
const MAX_NEEDLE_BYTES = 256

/** Any other source is one stretch. */
export function isSeekable(path: string): boolean {
  return !isCompressed(path) && !isInFile(path)
}

/** Divides a source at those of the `known` positions that still hold. Reading its last stretch divides that too. */
export function openStretches(adapter: SourceAdapter, path: string, known: readonly Position[]) {
  const canSeek = isSeekable(path)
  const all: Stretch[] = [{ from: 0, to: Infinity }]
  const sidecar = readSidecar(adapter, path)
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES)
  let end: Checkpoint | undefined
  for (const position of canSeek ? known : [])
    if (fingerprint(path, position.checkpoint.offset) === position.fingerprint) divideAt(position.checkpoint)

  function divideAt(start: Checkpoint): void {
    const last = all.at(-1)!
    if (start.offset <= last.from) return
    last.to = start.offset
    all.push({ from: start.offset, to: Infinity, start })
  }

  async function* readStretch(stretch: Stretch, options: Omit<ReaderOptions, 'path'>) {
    const reader = createReader(adapter, { ...options, path, sidecar, from: stretch.start })
    let offset = stretch.from
    for await (const chunk of canSeek ? readPlain(path, offset, buffer) : readRecords(adapter, path)) {
      yield reader.push(chunk.subarray(0, stretch.to - offset))
      offset += chunk.length
      if (offset >= stretch.to) break
      if (canSeek && stretch.to === Infinity && offset - stretch.from >= STRETCH_BYTES) divideAt(reader.checkpoint())
      if (offset >= stretch.to) return
    }
    yield reader.flush()
    if (stretch.to === Infinity) end = reader.checkpoint()
  }

  return {
    all: all as readonly Stretch[],

    /** The merged envelopes of the stretches that `isWanted` accepts. It is asked as each comes up. */
    async read(isWanted: (stretch: Stretch) => boolean, options: Omit<ReaderOptions, 'path'>): Promise<Envelope[]> {
      const merger = createMerger()
      for (const stretch of all)
        if (isWanted(stretch)) for await (const envelopes of readStretch(stretch, options)) merger.add(envelopes)
      return merger.take().filter(({ sessionId }) => !end?.state.copiedFrom?.includes(sessionId))
    },

    /** False only if the stretch has no run of up to 256 bytes that `finds` accepts. */
    mayHold({ from, to }: Stretch, finds: (bytes: Buffer) => boolean): boolean {
      if (!canSeek) return true
      let offset = from
      for (const chunk of readPlain(path, from, buffer, MAX_NEEDLE_BYTES)) {
        if (finds(chunk.subarray(0, to - offset))) return true
        if ((offset += CHUNK_BYTES - MAX_NEEDLE_BYTES) >= to) break
      }
      return false
    },
  }
}
