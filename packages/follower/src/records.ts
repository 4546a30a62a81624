// Reads a source whole, without cursors.
import { dirname } from 'node:path'
import { readSession, type SourceAdapter, SyncError } from '@agent-sync/contract'
import { readChunks } from './chunks.ts'
import { adapterOfDatabase, Database, databaseAt, withDatabase } from './database.ts'
import { readSidecar } from './sidecar.ts'
import { isInFile } from './source.ts'

/** A session's records as JSONL, from its file or its database. Each chunk is valid until the next is asked for. */
export function readRecords(adapter: SourceAdapter, path: string): Iterable<Buffer> | AsyncIterable<Buffer> {
  return adapter.database && isInFile(path) ? readRows(adapter, path) : readChunks(path)
}

/** `readSession` of the file or the database session at `path`, with its sidecar. */
export function readSource(
  adapter: SourceAdapter,
  options: Parameters<typeof readSession>[2],
): ReturnType<typeof readSession> {
  const { path } = options
  return readSession(adapter, readRecords(adapter, path), { sidecar: readSidecar(adapter, path), ...options })
}

/** The sessions that a path stands for: itself, or all of a database's but sub-agents and empty ones, the latest first. */
export function sessionsIn(adapters: readonly SourceAdapter[], path: string): string[] {
  const file = databaseAt(path)
  if (file === undefined) return [path]
  const paths = withDatabase(adapterOfDatabase(adapters, file), file, (database) =>
    file === path
      ? database
          .sessions()
          .filter((session) => database.countRows(session) > 0)
          .sort((a, b) => b.changedAt - a.changedAt)
          .filter(({ isSubagent }, _, all) => !isSubagent || all.every((other) => other.isSubagent))
      : database.sessions({ paths: [path] }),
  ).map((session) => session.path)
  if (paths.length > 0) return paths
  throw new SyncError('unreadable-file', `${file} holds no ${file === path ? 'session' : 'session with that id'}.`)
}

function* readRows(adapter: SourceAdapter, path: string): Generator<Buffer> {
  const database = new Database(adapter, dirname(path))
  try {
    const [session] = database.sessions({ paths: [path] })
    const outline = session && database.outline(session)
    if (!outline) return
    yield outline.header
    for (const { line } of database.records(session, outline.rows)) if (line) yield line
  } finally {
    database.close()
  }
}
