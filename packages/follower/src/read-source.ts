import { type Envelope, lastTime } from '@agent-sync/contract'
import type { Cursor, CursorKey, Position } from '@agent-sync/contract/internal'
import { hashText } from '@agent-sync/contract/parser'
import { BATCH_BYTES, isCompressed, type Problem, type Source, sourceExists } from './source.ts'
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

/** Stores what is new in one source. It starts again if another process reads the same bytes first, or they change. */
export async function takeIn(
  source: Source,
  chooseLane: (cursor: Cursor) => Lane,
  options: ReadOptions,
): Promise<ReadResult> {
  do {
    const cursor = cursorFor(options.store, source)
    if (cursor.stamp === source.stamp) return 'finished'
    const result = await readLane(source, cursor, chooseLane(cursor), options)
    if (result !== 'raced') return result
  } while (Date.now() < options.deadline)
  return 'stopped'
}

export function storedCursor(store: CursorStore, source: Source): Cursor | undefined {
  return store.get(keyFor(store, source))
}

/** How many bytes the forward pass has yet to read, as far as a `stat` can tell. */
export function backlog(source: Source, cursor: Cursor | undefined): number {
  const offset = cursor?.inode === source.inode ? (cursor.forward?.checkpoint.offset ?? 0) : 0
  return offset > source.size ? source.size : source.size - offset
}

async function readLane(
  source: Source,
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

  const isTailNear = cursor.tail && source.size - cursor.tail.checkpoint.offset <= BATCH_BYTES
  const start = lane === 'tail' && !isTailNear ? 'tail' : cursor[lane]
  const ending = { tailStamp: source.stamp, ...(lane === 'forward' && { stamp: source.stamp, tail: undefined }) }

  for await (const batch of source.read(start, deadline, store.keepsOutput)) {
    switch (batch.kind) {
      case 'gone':
        return 'gone'
      case 'rewritten':
        return 'raced'
      case 'failed':
        problems.push({ participant: source.participant, path: source.path, message: batch.message })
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
function cursorFor(store: CursorStore, source: Source): Cursor {
  const { path, inode } = source
  const key = keyFor(store, source)
  const stored = store.get(key)
  const { lastTs = 0, revision = 0 } = stored ?? {}
  const fresh = { ...key, path, inode, lastTs, revision, stamp: '', tailStamp: '' }
  if (stored?.inode !== inode) return fresh
  if (stored.path === path && stored.stamp === source.stamp) return stored

  const [forward, tail] = [stored.forward, stored.tail].map((position) => ifIntact(source, position))
  return { ...fresh, forward, tail, tailStamp: tail ? stored.tailStamp : '' }
}

/** A file that has moved keeps its cursor. A second file of the same name, as in a copied folder, gets its own. */
function keyFor(store: CursorStore, { participant, sourceId, parserVersion, path, inode }: Source): CursorKey {
  const key = { participant, sourceId, parserVersion }
  const first = store.get(key)
  if (!first || first.path === path || first.inode === inode) return key
  const second = { ...key, sourceId: `${sourceId} ${hashText(path)}` }
  const isBeside = isCompressed(first.path) === isCompressed(path) && sourceExists(first.path)
  return isBeside || store.get(second) ? second : key
}

function ifIntact(source: Source, position: Position | undefined): Position | undefined {
  try {
    return position && source.isIntact(position) ? position : undefined
  } catch {
    // The read that follows meets the same fault, and reports it.
    return position
  }
}
