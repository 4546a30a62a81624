// Runs an adapter's queries on one database. Of its own it reads only the names of tables and columns.
import { statSync } from 'node:fs'
import { basename, dirname, sep } from 'node:path'
import { type SourceAdapter, SyncError } from '@agent-sync/contract'
import { attempt } from '@agent-sync/contract/internal'
import { hashText, type SessionQueries } from '@agent-sync/contract/parser'
import { readPlain } from './chunks.ts'
import { Connection, type Prepare } from './connection.ts'
import { isInFile, stampOf } from './source.ts'

export interface StoredSession {
  id: string
  path: string
  changedAt: number
  isSubagent: boolean
  inode: string
  stamp: string
  queries: SessionQueries
}

/** With neither, every session. */
export interface SessionFilter {
  paths?: readonly string[]
  changedSinceMs?: number | undefined
}

export interface Row {
  id: string | number
  /** Differs for each row, and for each version of it. */
  hash: string
}

const MAGIC = 'SQLite format 3\0'
const TABLES = "SELECT name FROM sqlite_schema WHERE type = 'table'"
const COLUMN = 'SELECT 1 FROM pragma_table_info(?) WHERE name = ?'
const CHUNK_BYTES = 256 * 1024
const [NEWLINE, RETURN, SPACE] = [0x0a, 0x0d, 0x20]

export class Database {
  readonly adapter: SourceAdapter
  readonly #path: string
  readonly #connection: Connection
  #queries: SessionQueries[] | undefined

  constructor(adapter: SourceAdapter, path: string) {
    this.adapter = adapter
    this.#path = path
    this.#connection = new Connection(path)
  }

  /** Whether it has tables, and none that hold this program's sessions. */
  isForeign(): boolean {
    return this.#connection.read((prepare) => this.#queriesFor(prepare).length === 0 && !!prepare(TABLES).get())
  }

  sessions({ paths, changedSinceMs }: SessionFilter = {}): StoredSession[] {
    const stats = statSync(this.#path)
    const { ino } = stats
    if (!stats.isFile()) throw new Error('it is not a file')
    if (stats.size === 0) return []
    if (this.isForeign()) throw new Error(`it has no tables with sessions of ${this.adapter.label}`)
    const [where, ...values] = paths
      ? ['WHERE id IN (SELECT value FROM json_each(?))', JSON.stringify(paths.map(idOf))]
      : changedSinceMs === undefined
        ? ['']
        : ['WHERE changedAt >= ?', changedSinceMs]

    return this.#connection.read((prepare) => {
      const latest = new Map<string, StoredSession>()
      for (const queries of this.#queriesFor(prepare)) {
        for (const row of prepare(`SELECT * FROM (${queries.sessions}) ${where}`).all(...values)) {
          const [id, changedAt] = [String(row.id), Number(row.changedAt) || 0]
          if (changedAt <= (latest.get(id)?.changedAt ?? -Infinity)) continue
          const path = this.#path + sep + encodeURIComponent(id)
          const stamp = stampOf(ino, String(row.version), changedAt)
          latest.set(id, { id, path, changedAt, isSubagent: !!row.isSubagent, inode: String(ino), stamp, queries })
        }
      }
      return [...latest.values()]
    })
  }

  countRows({ id, queries }: StoredSession): number {
    const sql = `SELECT count(*) count FROM (${queries.rows})`
    return Number(this.#connection.read((prepare) => prepare(sql).get({ session: id })!.count))
  }

  /** Undefined for a session that has been deleted. */
  outline({ id, queries }: StoredSession): { header: Buffer; rows: Row[] } | undefined {
    return this.#connection.read((prepare) => {
      const header = lineOf(prepare, queries.header, { session: id })
      const rows = prepare(queries.rows)
        .all({ session: id })
        .map((row) => ({ id: row.id as Row['id'], hash: hashText(`${String(row.id)} ${String(row.version)}`) }))
      return header && { header, rows }
    })
  }

  /** The rows' records as lines, a few at a time. A row that has been deleted since has none. */
  *records({ queries }: StoredSession, rows: readonly Row[]): Generator<{ row: Row; line: Buffer | undefined }> {
    for (let next = 0; next < rows.length;) {
      const some = this.#connection.read((prepare) => {
        const found = []
        for (let at = next, bytes = 0; at < rows.length && bytes < CHUNK_BYTES; at++) {
          const line = lineOf(prepare, queries.record, { row: rows[at]!.id })
          found.push({ row: rows[at]!, line })
          bytes += line?.length ?? 0
        }
        return found
      })
      next += some.length
      yield* some
    }
  }

  close(): void {
    this.#connection.close()
  }

  #queriesFor(prepare: Prepare): SessionQueries[] {
    if (this.#queries) return this.#queries
    const tables = new Set(
      prepare(TABLES)
        .all()
        .map(({ name }) => name),
    )
    const has = (table: string, column?: string) =>
      tables.has(table) && (!column || !!prepare(COLUMN).get(table, column))
    return (this.#queries = this.adapter.database?.queries(has) ?? [])
  }
}

/** Opens a database for the length of `work`. */
export function withDatabase<Result>(
  adapter: SourceAdapter,
  path: string,
  work: (database: Database) => Result,
): Result {
  const database = new Database(adapter, path)
  try {
    return work(database)
  } finally {
    database.close()
  }
}

/** The database that a path names or leads into. Undefined for any other file. */
export function databaseAt(path: string): string | undefined {
  const file = isInFile(path) ? dirname(path) : path
  if (statSync(file).isDirectory()) throw new Error('it is a folder')
  const [start] = readPlain(file, 0, MAGIC.length)
  return start?.toString('latin1') === MAGIC ? file : undefined
}

export function adapterOfDatabase(adapters: readonly SourceAdapter[], path: string): SourceAdapter {
  const found = adapters.find((one) => one.database && !withDatabase(one, path, (database) => database.isForeign()))
  if (found) return found
  throw new SyncError('unreadable-file', `${path} is a database, but has no tables with sessions of a known program.`)
}

function idOf(path: string): string {
  return attempt(() => decodeURIComponent(basename(path))) ?? basename(path)
}

/** As bytes, which spares decoding text that the parser may never look at. */
function lineOf(prepare: Prepare, sql: string, values: Record<string, Row['id']>): Buffer | undefined {
  const bytes = prepare(`SELECT CAST((${sql}) || char(10) AS BLOB) line`).get(values)!.line as Uint8Array | null
  if (!bytes) return undefined
  const line = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  // In JSON a raw line break is only white space.
  const json = line.subarray(0, -1)
  for (const mark of [NEWLINE, RETURN])
    for (let at = json.indexOf(mark); at !== -1; at = json.indexOf(mark, at)) json[at] = SPACE
  return line
}
