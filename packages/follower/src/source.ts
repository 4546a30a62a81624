// A source is one session's records: a JSONL file, or rows of a database. The rest of the follower treats both alike.
import { existsSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import type { Envelope, SourceAdapter } from '@agent-sync/contract'
import type { CursorHead, CursorKey, Position, ReaderOptions } from '@agent-sync/contract/internal'

/** Large enough to spread a commit's cost, small enough that no other writer waits long. */
export const BATCH_ENVELOPES = 400
export const BATCH_BYTES = 8 * 1024 * 1024
export const TAIL_BYTES = 256 * 1024

/** A source as it is now. */
export interface Source extends CursorKey {
  adapter: SourceAdapter
  path: string
  /** In the bytes that a checkpoint's offset counts. */
  readonly size: number
  inode: string
  modifiedMs: number
  /** Changes whenever the source changes. */
  stamp: string
  /** Whether a read can go on from there. */
  isIntact(position: Position): boolean
  /**
   * Reads on from a position, from the start, or, given `tail`, line 1 and the end. A batch is cut short at the
   * deadline. It never throws: a source's faults concern that source alone.
   */
  read(
    start: Position | 'tail' | undefined,
    deadline: number,
    keepsOutput: ReaderOptions['keepsOutput'],
  ): AsyncIterable<Batch> | Iterable<Batch>
}

export type Batch =
  | { kind: 'part' | 'last'; envelopes: Envelope[]; position: Position; bytes: number }
  | { kind: 'failed'; envelopes: Envelope[]; message: string }
  | { kind: 'gone' | 'rewritten' }

export interface Problem {
  participant: string
  path: string
  message: string
}

export function stampOf(inode: number, version: number | string, modifiedMs: number): string {
  return `${inode} ${version} ${Math.floor(modifiedMs)}`
}

/** When a source had last been written, as of the last read of all of it. 0 before that. */
export function writtenAt({ stamp }: CursorHead): number {
  return Number(stamp.slice(stamp.lastIndexOf(' ') + 1))
}

/** Whether the file is there, or the database that the path leads into. */
export function sourceExists(path: string): boolean {
  return existsSync(path) || isInFile(path)
}

export function isInFile(path: string): boolean {
  return existsSync(dirname(path)) && statSync(dirname(path)).isFile()
}

export function isCompressed(path: string): boolean {
  return path.endsWith('.zst')
}

export function cursorName({ participant, sourceId, parserVersion }: CursorKey): string {
  return `${participant} ${parserVersion} ${sourceId}`
}
