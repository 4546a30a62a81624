import { existsSync } from 'node:fs'
import { type Envelope, lastTime } from '@agent-sync/contract'
import type { Cursor, CursorKey, Position } from '@agent-sync/contract/internal'
import { hashText } from '@agent-sync/contract/parser'
import { BATCH_BYTES, readBatches } from './batches.ts'
import { isCompressed, type Problem, type SourceFile } from './files.ts'
import { fingerprint } from './fingerprint.ts'
import type { CursorStore } from './store.ts'

/** `forward` reads on from the last byte that leaves no gap. `tail` reads the end of a file ahead of its middle. */
export type Lane = 'forward' | 'tail'

export interface ReadOptions {
  store: CursorStore
  deadline: number
  problems: Problem[]
  /** Runs after each commit but the last, with the bytes read since the one before. False stops the read. */
  between?: (bytes: number) => Promise<boolean>
}

/** A file that cannot be read is `finished`, with a problem. */
export type ReadResult = 'finished' | 'stopped' | 'gone'

/** Stores what is new in one file. It starts again if another process reads the same bytes first, or they change. */
export async function readFile(
  file: SourceFile,
  chooseLane: (cursor: Cursor) => Lane,
  options: ReadOptions,
): Promise<ReadResult> {
  do {
    const cursor = cursorFor(options.store, file)
    if (cursor.stamp === file.stamp) return 'finished'
    const result = await readLane(file, cursor, chooseLane(cursor), options)
    if (result !== 'raced') return result
  } while (Date.now() < options.deadline)
  return 'stopped'
}

export function storedCursor(store: CursorStore, file: SourceFile): Cursor | undefined {
  return store.get(keyFor(store, file))
}

/** How many bytes the forward pass has yet to read, as far as a `stat` can tell. */
export function backlog(file: SourceFile, cursor: Cursor | undefined): number {
  const offset = cursor?.inode === file.inode ? (cursor.forward?.checkpoint.offset ?? 0) : 0
  return offset > file.size ? file.size : file.size - offset
}

async function readLane(
  file: SourceFile,
  cursor: Cursor,
  lane: Lane,
  { store, deadline, problems, between }: ReadOptions,
): Promise<ReadResult | 'raced'> {
  function commit(envelopes: Envelope[], changes: Partial<Cursor>): boolean {
    const lastTs = envelopes.reduce((latest, envelope) => Math.max(latest, lastTime(envelope)), cursor.lastTs)
    const next = { ...cursor, ...changes, lastTs }
    cursor = { ...next, revision: next.revision + 1 }
    return store.commit(next, envelopes, deadline)
  }

  const isTailNear = cursor.tail && file.size - cursor.tail.checkpoint.offset <= BATCH_BYTES
  const start = lane === 'tail' && !isTailNear ? 'tail' : cursor[lane]
  const ending = { tailStamp: file.stamp, ...(lane === 'forward' && { stamp: file.stamp, tail: undefined }) }

  for await (const batch of readBatches(file, start, deadline, store.keepsOutput)) {
    switch (batch.kind) {
      case 'gone':
        return 'gone'
      case 'rewritten':
        return 'raced'
      case 'failed':
        problems.push({ participant: file.participant, path: file.path, message: batch.message })
        if (batch.envelopes.length > 0) commit(batch.envelopes, {})
        return 'finished'
      case 'last':
        return commit(batch.envelopes, { [lane]: batch.position, ...ending }) ? 'finished' : 'raced'
      case 'part':
        if (!commit(batch.envelopes, { [lane]: batch.position })) return 'raced'
        if (Date.now() >= deadline || (await between?.(batch.bytes)) === false) return 'stopped'
    }
  }
  return 'finished'
}

/** The stored cursor, without anything that a move or a rewrite has made void. */
function cursorFor(store: CursorStore, file: SourceFile): Cursor {
  const { path, inode } = file
  const key = keyFor(store, file)
  const stored = store.get(key)
  const { lastTs = 0, revision = 0 } = stored ?? {}
  const fresh = { ...key, path, inode, lastTs, revision, stamp: '', tailStamp: '' }
  if (stored?.inode !== inode) return fresh
  if (stored.path === path && stored.stamp === file.stamp) return stored

  const [forward, tail] = [stored.forward, stored.tail].map((position) => ifIntact(path, position))
  return { ...fresh, forward, tail, tailStamp: tail ? stored.tailStamp : '' }
}

/** A file that has moved keeps its cursor. A second file of the same name, as in a copied folder, gets its own. */
function keyFor(store: CursorStore, { participant, sourceId, parserVersion, path, inode }: SourceFile): CursorKey {
  const key = { participant, sourceId, parserVersion }
  const first = store.get(key)
  if (!first || first.path === path || first.inode === inode) return key
  const second = { ...key, sourceId: `${sourceId} ${hashText(path)}` }
  const isBeside = isCompressed(first.path) === isCompressed(path) && existsSync(first.path)
  return isBeside || store.get(second) ? second : key
}

function ifIntact(path: string, position: Position | undefined): Position | undefined {
  try {
    return position && fingerprint(path, position.checkpoint.offset) === position.fingerprint ? position : undefined
  } catch {
    // The read that follows meets the same fault, and reports it.
    return position
  }
}
