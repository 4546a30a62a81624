import type { Envelope } from '@agent-sync/contract'
import type { Cursor, CursorHead, CursorKey, ReaderOptions } from '@agent-sync/contract/internal'
import { cursorName } from './source.ts'

/** Where a follower keeps its place and puts what it reads. Deadlines are Unix milliseconds. */
export interface CursorStore {
  /** Spares the reader the outputs that the store would drop. */
  keepsOutput?: ReaderOptions['keepsOutput']
  get(key: CursorKey): Cursor | undefined
  /** Of the files with a record since then, or of all. */
  heads(sinceTs?: number): CursorHead[]
  /** The paths of the files in a folder, at any depth, in which that parser has found a record. It spares a `stat` of each. */
  pathsIn?(folder: string, parserVersion: number): string[]
  /** The `turn`th stretch of `count` files, going round and round. */
  inRotation(turn: number, count: number): CursorHead[]
  /** Stores both or neither. False if the stored cursor's revision is no longer this one's. */
  commit(cursor: Cursor, envelopes: Envelope[], deadline: number): boolean
  /** Takes or renews the right to read history, which one process has at a time. */
  leaseBackfill(deadline: number): boolean
  endBackfill(): void
}

/** A store for one process that keeps its cursors in memory and hands each batch to `onEnvelopes`. */
export function memoryStore(onEnvelopes: (envelopes: Envelope[]) => void): CursorStore {
  const cursors = new Map<string, Cursor>()
  return {
    get: (key) => cursors.get(cursorName(key)),
    heads: (sinceTs = -Infinity) => [...cursors.values()].filter((cursor) => cursor.lastTs >= sinceTs),
    inRotation(turn, count) {
      const start = (turn % Math.max(1, Math.ceil(cursors.size / count))) * count
      return [...cursors.values()].slice(start, start + count)
    },
    commit(cursor, envelopes) {
      if ((cursors.get(cursorName(cursor))?.revision ?? 0) !== cursor.revision) return false
      if (envelopes.length > 0) onEnvelopes(envelopes)
      cursors.set(cursorName(cursor), { ...cursor, revision: cursor.revision + 1 })
      return true
    },
    leaseBackfill: () => true,
    endBackfill() {},
  }
}
