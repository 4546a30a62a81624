import { basename } from 'node:path'
import { createMerger, createReader, messageOf } from '@agent-sync/contract'
import { isGone, type Position, type ReaderOptions } from '@agent-sync/contract/internal'
import type { Database, StoredSession } from './database.ts'
import { type Batch, BATCH_BYTES, BATCH_ENVELOPES, type Source, TAIL_BYTES } from './source.ts'

/** What a row counts as in a size or an offset. An index gives the number of rows, but not their bytes. */
const ROW_BYTES = 8 * 1024

/** A session in a database. Its rows change in place, so a position lists those that were read, each by a hash. */
export function rowSource(database: Database, session: StoredSession): Source {
  const { adapter } = database
  const { path, inode, stamp, changedAt } = session
  let size: number | undefined
  return {
    adapter,
    participant: adapter.participant,
    parserVersion: adapter.version,
    sourceId: adapter.identify(path) ?? basename(path),
    path,
    get size() {
      return (size ??= sizeOf(database, session))
    },
    inode,
    modifiedMs: changedAt,
    stamp,
    isIntact: () => true,
    read: (...args) => readChanged(database, session, ...args),
  }
}

function sizeOf(database: Database, session: StoredSession): number {
  try {
    return database.countRows(session) * ROW_BYTES
  } catch {
    // The read that follows meets the same fault, and reports it.
    return 0
  }
}

function* readChanged(
  database: Database,
  session: StoredSession,
  start: Position | 'tail' | undefined,
  deadline: number,
  keepsOutput: ReaderOptions['keepsOutput'],
): Generator<Batch> {
  const merger = createMerger()
  try {
    const outline = database.outline(session)
    if (!outline) return yield { kind: 'gone' }
    const hashes = outline.rows.map(({ hash }) => hash)
    const known = new Set(start === 'tail' ? hashes.slice(0, -TAIL_BYTES / ROW_BYTES) : start?.fingerprint.split(' '))
    const from = start === 'tail' ? undefined : start?.checkpoint
    const reader = createReader(database.adapter, { path: session.path, from, keepsOutput })
    let rowsRead = 0
    let bytes = 0

    function cut(kind: 'part' | 'last'): Batch {
      const read = hashes.filter((hash) => known.has(hash))
      const { state, counts } = reader.checkpoint()
      // A row that was read twice is one line.
      const checkpoint = { offset: read.length * ROW_BYTES, state, counts: { ...counts, lines: read.length + 1 } }
      const position = { checkpoint, fingerprint: read.join(' ') }
      return { kind, envelopes: merger.take(), position, bytes: rowsRead * ROW_BYTES }
    }

    merger.add(reader.push(outline.header))
    const changed = outline.rows.filter(({ hash }) => !known.has(hash))
    for (const { row, line } of database.records(session, changed)) {
      if (line) merger.add(reader.push(line))
      known.add(row.hash)
      rowsRead++
      bytes += line?.length ?? 0
      const isFull = merger.size >= BATCH_ENVELOPES || bytes >= BATCH_BYTES || Date.now() >= deadline
      if (!isFull || row === changed.at(-1)) continue
      yield cut('part')
      rowsRead = bytes = 0
    }
    yield cut('last')
  } catch (error) {
    yield isGone(error) ? { kind: 'gone' } : { kind: 'failed', envelopes: merger.take(), message: messageOf(error) }
  }
}
