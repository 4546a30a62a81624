import type { DatabaseSync, SQLInputValue, SQLOutputValue, StatementSync } from 'node:sqlite'
import { isBusy, loadSqlite, pause } from '@agent-sync/contract/internal'
import { explainSqliteFault } from './faults.ts'

export const LIST = '(SELECT value FROM json_each(?))'

interface DatabaseOptions {
  path: string
  /** What SQLite opens, if not `path`: a URI or `:memory:`. */
  location?: string | URL
  readOnly?: boolean
  /** How long to wait for another process's lock, where the call gives no deadline. */
  waitMs: number
  /** Allows the pragmas that read a damaged file, which newer versions of Node forbid by default. */
  isRepairing?: boolean
}

/** One connection, with cached statements, patient locking and errors that say what to do. */
export class Database {
  readonly path: string
  readonly #waitMs: number
  readonly #connection: DatabaseSync
  readonly #statements = new Map<string, StatementSync>()

  constructor({ path, location = path, readOnly = false, waitMs, isRepairing = false }: DatabaseOptions) {
    this.path = path
    this.#waitMs = waitMs
    const options = { readOnly, defensive: !isRepairing }
    this.#connection = this.#attempt(() => new (loadSqlite().DatabaseSync)(location, options))
  }

  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.#attempt(() => this.#prepare(sql).get(...bindable(sql, values)) as Row | undefined)
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#attempt(() => this.#prepare(sql).all(...bindable(sql, values)) as Row[])
  }

  /** For a thousand rows: Node's object for a row is several times the size of an array. */
  arrays<Row extends unknown[]>(sql: string, ...values: SQLInputValue[]): Row[] {
    this.#attempt(() => this.#prepare(sql).setReturnArrays(true))
    return this.all<Row>(sql, ...values)
  }

  /** Holds one row in memory at a time. */
  each<Row>(sql: string, onRow: (row: Row) => void): void {
    const rows = this.#attempt(() => this.#prepare(sql).iterate())
    const step = () => this.#attempt(() => rows.next())
    try {
      for (let next = step(); !next.done; next = step()) onRow(next.value as Row)
    } finally {
      rows.return?.()
    }
  }

  /** Returns how many rows changed. */
  run(sql: string, ...values: SQLInputValue[]): number {
    return this.#attempt(() => Number(this.#prepare(sql).run(...bindable(sql, values)).changes))
  }

  exec(sql: string): void {
    this.#attempt(() => this.#connection.exec(sql))
  }

  /** Makes a function callable from this connection's queries. */
  define(name: string, implementation: (...values: SQLOutputValue[]) => number): void {
    this.#connection.function(name, { varargs: true, directOnly: true }, implementation)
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
        giveUpAt ??= Math.min(deadline, Date.now() + this.#waitMs)
        if (!isBusy(error) || Date.now() >= giveUpAt) throw explainSqliteFault(error, this.path)
      }
    }
  }
}

/** Node 22.19 takes `?1` for a name, and then binds nothing to it by position. */
function bindable(sql: string, values: SQLInputValue[]): SQLInputValue[] {
  if (!sql.includes('?1')) return values
  const byName = Object.fromEntries(values.map((value, index) => [`?${index + 1}`, value]))
  return [byName as unknown as SQLInputValue]
}
