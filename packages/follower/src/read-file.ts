import {
  type Checkpoint,
  createMerger,
  createReader,
  type Cursor,
  type Envelope,
  lastTime,
  messageOf,
  type Position,
  type Reader,
} from '@agent-sync/contract'
import { fingerprint, readChunks, readPlain } from './chunks.ts'
import { isGone, type SourceFile } from './files.ts'
import type { CursorStore } from './store.ts'

/** Large enough to spread a commit's cost, small enough that no other writer waits long. */
const BATCH_ENVELOPES = 400
const BATCH_BYTES = 8 * 1024 * 1024
export const TAIL_BYTES = 256 * 1024
const NEWLINE = 0x0a

export interface ReadOptions {
  store: CursorStore
  deadline: number
  /** Runs after each commit but the last, with the bytes read since the one before. False stops the read. */
  between?: (bytes: number) => Promise<boolean>
}

/** `raced`: another process read the same bytes first. */
export type ReadResult = 'finished' | 'stopped' | 'raced' | 'gone' | { error: string }

/** The stored cursor, without any position that a rewrite has made void. */
export function cursorFor(store: CursorStore, file: SourceFile): Cursor {
  const { participant, sourceId, parserVersion, path, inode } = file
  const stored = store.get(file)
  const fresh: Cursor = {
    participant,
    sourceId,
    path,
    inode,
    parserVersion,
    stamp: '',
    tailStamp: '',
    lastTs: stored?.lastTs ?? 0,
    revision: stored?.revision ?? 0,
  }
  if (stored?.inode !== inode) return fresh
  const holds = (position?: Position) => (position && isIntact(path, position) ? position : undefined)
  return { ...fresh, forward: holds(stored.forward), tail: holds(stored.tail) }
}

/** Reads on from the last byte that leaves no gap. */
export function readForward(file: SourceFile, cursor: Cursor, options: ReadOptions): Promise<ReadResult> {
  return read(file, cursor, 'forward', options, () => ({ from: cursor.forward?.checkpoint, envelopes: [] }))
}

/** Reads the end of a file ahead of its middle: on from the last such read if that is near, else line 1 and the tail. */
export function readTail(file: SourceFile, cursor: Cursor, options: ReadOptions): Promise<ReadResult> {
  return read(file, cursor, 'tail', options, () => {
    const last = cursor.tail?.checkpoint
    return last && file.size - last.offset <= BATCH_BYTES ? { from: last, envelopes: [] } : jumpToTail(file)
  })
}

interface Start {
  from: Checkpoint | undefined
  envelopes: Envelope[]
}

async function read(
  file: SourceFile,
  cursor: Cursor,
  lane: 'forward' | 'tail',
  options: ReadOptions,
  begin: () => Start,
): Promise<ReadResult> {
  const { store, deadline, between } = options
  const merger = createMerger()
  let reader: Reader | undefined
  let isStoring = false

  function commit(ending: Partial<Cursor>): boolean {
    const envelopes = merger.take()
    for (const envelope of envelopes) cursor.lastTs = Math.max(cursor.lastTs, lastTime(envelope))
    const checkpoint = reader?.checkpoint()
    if (checkpoint && !ending.error)
      cursor[lane] = { checkpoint, fingerprint: fingerprint(file.path, checkpoint.offset) }
    isStoring = true
    const isStored = store.commit({ ...cursor, ...ending }, envelopes, deadline)
    isStoring = false
    cursor.revision++
    return isStored
  }

  try {
    const { from, envelopes } = begin()
    merger.add(envelopes)
    reader = createReader(file.adapter, { path: file.path, from })
    let bytes = 0
    for await (const chunk of readChunks(file.path, from?.offset)) {
      merger.add(reader.push(chunk))
      bytes += chunk.length
      if (merger.size < BATCH_ENVELOPES && bytes < BATCH_BYTES && Date.now() < deadline) continue
      if (!commit({})) return 'raced'
      isStoring = true
      if (Date.now() >= deadline || (between && !(await between(bytes)))) return 'stopped'
      isStoring = false
      bytes = 0
    }
    merger.add(reader.flush())
    const ending =
      lane === 'forward' ? { stamp: file.stamp, tailStamp: file.stamp, tail: undefined } : { tailStamp: file.stamp }
    return commit(ending) ? 'finished' : 'raced'
  } catch (error) {
    // The store's faults are the caller's to handle. A file's own concern that file alone.
    if (isStoring) throw error
    if (isGone(error)) return 'gone'
    commit({ error: messageOf(error) })
    return { error: messageOf(error) }
  }
}

function jumpToTail({ adapter, path, size }: SourceFile): Start {
  const reader = createReader(adapter, { path })
  const envelopes: Envelope[] = []
  for (const chunk of readPlain(path, 0, 64 * 1024)) {
    const end = chunk.indexOf(NEWLINE)
    envelopes.push(...reader.push(end === -1 ? chunk : chunk.subarray(0, end + 1)))
    if (end !== -1) break
  }
  const head = reader.checkpoint()
  return { from: { ...head, offset: Math.max(head.offset, lineStartAfter(path, size - TAIL_BYTES)) }, envelopes }
}

function lineStartAfter(path: string, offset: number): number {
  let position = Math.max(0, offset)
  for (const chunk of readPlain(path, position, 64 * 1024)) {
    const end = chunk.indexOf(NEWLINE)
    if (end !== -1) return position + end + 1
    position += chunk.length
  }
  return position
}

function isIntact(path: string, { checkpoint, fingerprint: expected }: Position): boolean {
  try {
    return fingerprint(path, checkpoint.offset) === expected
  } catch {
    // The read that follows meets the same fault, and reports it.
    return true
  }
}
