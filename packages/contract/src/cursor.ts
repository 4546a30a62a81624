import type { Checkpoint } from './reader.ts'

/**
 * A point in a source. A file's fingerprint is a hash of the bytes before it, which tells an append from a rewrite.
 * That of a database's session has a hash of each row that has been read, which tells the rows that have changed.
 */
export interface Position {
  checkpoint: Checkpoint
  fingerprint: string
}

/** Each version of a parser keeps its own place, so builds of different ages never undo each other's reading. */
export interface CursorKey {
  participant: string
  sourceId: string
  parserVersion: number
}

/** The part of a cursor that is compared with a `stat` to see whether the file has changed. */
export type FileStamp = Pick<CursorHead, 'participant' | 'parserVersion' | 'path' | 'stamp'>

/** A cursor without its positions. */
export interface CursorHead extends CursorKey {
  path: string
  /** The file's identity, size and time when it was last read to its end. */
  stamp: string
  /** The same when its end was last read, perhaps without its middle. */
  tailStamp: string
  /** The newest record time. */
  lastTs: number
}

/** How far one file has been read. It is stored in the same transaction as the envelopes before it. */
export interface Cursor extends CursorHead {
  /** Rises with each commit, so that of two readers of the same bytes only one commits. */
  revision: number
  inode: string
  /** Everything before this has been read. */
  forward?: Position
  /** Line 1 and the stretch that ends here have been read ahead of `forward`. */
  tail?: Position
  /** Why the last read failed. */
  error?: string
}
