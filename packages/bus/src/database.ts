import type { DatabaseSync, SQLInputValue, StatementSync } from 'node:sqlite'
import { messageOf, SyncError } from '@agent-sync/contract'

const SQLITE = {
  BUSY: 5,
  LOCKED: 6,
  READONLY: 8,
  IOERR: 10,
  CORRUPT: 11,
  FULL: 13,
  CANTOPEN: 14,
  PROTOCOL: 15,
  NOTADB: 26,
}

export interface DatabaseOptions {
  /** What SQLite opens: a path, a URI or `:memory:`. */
  location: string | URL
  /** What messages call it. */
  path: string
  readOnly: boolean
  /** How long to wait for another process's lock, where the call gives no deadline. */
  waitMs: number
}

/** One connection, with cached statements, patient locking and errors that say what to do. */
export class Database {
  readonly #connection: DatabaseSync
  readonly #options: DatabaseOptions
  readonly #statements = new Map<string, StatementSync>()

  constructor(options: DatabaseOptions) {
    this.#options = options
    this.#connection = this.#attempt(
      () => new (loadSqlite().DatabaseSync)(options.location, { readOnly: options.readOnly }),
    )
  }

  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.#attempt(() => this.#prepare(sql).get(...values) as Row | undefined)
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#attempt(() => this.#prepare(sql).all(...values) as Row[])
  }

  /** Returns how many rows changed. */
  run(sql: string, ...values: SQLInputValue[]): number {
    return this.#attempt(() => Number(this.#prepare(sql).run(...values).changes))
  }

  exec(sql: string): void {
    this.#attempt(() => this.#connection.exec(sql))
  }

  /** Runs `work` as the only writer: all of it is stored, or none. A nested call joins the outer one. */
  write<Result>(work: () => Result, deadline?: number): Result {
    if (this.#connection.isTransaction) return work()
    this.#attempt(() => this.#prepare('BEGIN IMMEDIATE').run(), deadline)
    try {
      const result = work()
      this.run('COMMIT')
      return result
    } catch (error) {
      // SQLite has already rolled back after some faults, such as a full disk.
      if (this.#connection.isTransaction) this.#connection.exec('ROLLBACK')
      throw error
    }
  }

  close(): void {
    if (this.#connection.isOpen) this.#connection.close()
  }

  #prepare(sql: string): StatementSync {
    let statement = this.#statements.get(sql)
    if (!statement) this.#statements.set(sql, (statement = this.#connection.prepare(sql)))
    return statement
  }

  /** SQLite's own busy handler backs off to 100 ms, and would starve a small write beside a backfill. */
  #attempt<Result>(step: () => Result, deadline = Infinity): Result {
    for (let giveUpAt: number | undefined; ; pause(1)) {
      try {
        return step()
      } catch (error) {
        giveUpAt ??= Math.min(deadline, Date.now() + this.#options.waitMs)
        if (!isBusy(error) || Date.now() >= giveUpAt) throw explain(error, this.#options.path)
      }
    }
  }
}

/** Late and quietly: Node 22 warns on the import, and a host without SQLite must still be able to load us. */
function loadSqlite(): typeof import('node:sqlite') {
  // oxlint-disable-next-line typescript/unbound-method
  const { emitWarning } = process
  process.emitWarning = () => {}
  try {
    return process.getBuiltinModule('node:sqlite')
  } finally {
    process.emitWarning = emitWarning
  }
}

export function pause(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms)
}

function resultCode(error: unknown): number | undefined {
  return error instanceof Error && 'errcode' in error && typeof error.errcode === 'number'
    ? error.errcode & 0xff
    : undefined
}

function isBusy(error: unknown): boolean {
  const code = resultCode(error)
  return code === SQLITE.BUSY || code === SQLITE.PROTOCOL
}

function explain(cause: unknown, path: string): unknown {
  switch (resultCode(cause)) {
    case SQLITE.BUSY:
    case SQLITE.LOCKED:
    case SQLITE.PROTOCOL:
      return new SyncError(
        'store-busy',
        `${path} is locked by another process. Try again, or close the program that holds it.`,
        { cause },
      )
    case SQLITE.CORRUPT:
    case SQLITE.NOTADB:
      return new SyncError(
        'store-damaged',
        `${path} is damaged (${messageOf(cause)}). It has been left as it is. Run "agent-sync doctor".`,
        { cause },
      )
    case SQLITE.FULL:
    case SQLITE.IOERR:
      return new SyncError(
        'store-full',
        `${path} could not be written (${messageOf(cause)}). Free some disk space and try again; nothing was lost.`,
        { cause },
      )
    case SQLITE.READONLY:
    case SQLITE.CANTOPEN:
      return readOnlyError(path, cause)
    default:
      return cause
  }
}

export function readOnlyError(path: string, cause: unknown): SyncError {
  const advice =
    'Make it writable, or set AGENT_SYNC_HOME to a folder that is. In a sandbox, use the agent-sync tools instead of the command.'
  return new SyncError('store-read-only', `Cannot write ${path} (${messageOf(cause)}). ${advice}`, { cause })
}
