// Reads another program's SQLite database, and creates, changes and removes nothing in it or beside it.
import { existsSync, realpathSync, statSync } from 'node:fs'
import type { DatabaseSync, StatementSync } from 'node:sqlite'
import { pathToFileURL } from 'node:url'
import { isBusy, loadSqlite, SQLITE_BUSY } from '@agent-sync/contract/internal'
import { holdsCommit } from './write-ahead-log.ts'

const BUSY_MS = 100
const MAX_TRIES = 3

export type Prepare = (sql: string) => StatementSync

interface Open {
  db: DatabaseSync
  prepare: Prepare
  realPath: string
  /** Where SQLite takes no locks, the state of the files in which alone its reads hold. */
  files: string | undefined
}

/** Opens when it is first read. It holds no transaction between reads, so it never keeps a log from being emptied. */
export class Connection {
  readonly #path: string
  #open: Open | undefined
  /** After one wait in vain, the reads of thousands of sessions do not each wait again. */
  #lockFault: unknown

  constructor(path: string) {
    this.#path = path
  }

  /** Runs `work` on one state of the database, and again if that changed under it. */
  read<Result>(work: (prepare: Prepare) => Result): Result {
    if (this.#lockFault) throw this.#lockFault
    for (let tries = 1; tries <= MAX_TRIES; tries++) {
      const { db, prepare, realPath, files } = (this.#open ??= open(realpathSync.native(this.#path)))
      const hasHeld = () => files === undefined || files === stateOf(realPath)
      try {
        db.exec('BEGIN')
        const result = work(prepare)
        db.exec('COMMIT')
        if (hasHeld()) return result
      } catch (error) {
        if (isBusy(error)) this.#lockFault = error
        const isReal = hasHeld()
        this.close()
        if (isReal) throw error
      }
      this.close()
    }
    throw Object.assign(new Error('it keeps changing'), { errcode: SQLITE_BUSY })
  }

  close(): void {
    this.#open?.db.close()
    this.#open = undefined
  }
}

/** Even a read-only connection creates `-wal` and `-shm` files and writes to the latter, unless it is told otherwise. */
function open(path: string): Open {
  const files = stateOf(path)
  const isInUse = (existsSync(`${path}-wal`) && existsSync(`${path}-shm`)) || existsSync(`${path}-journal`)
  // A copy may have a log and no index of it. Without locks and in exclusive mode, SQLite builds one in memory.
  // On closing it would remove a log with nothing in it, so such a log is ignored.
  const unlocked = `vfs=${process.platform === 'win32' ? 'win32' : 'unix'}-none`
  const mode = isInUse ? 'readonly_shm=1' : holdsCommit(`${path}-wal`) ? unlocked : 'immutable=1'
  const { DatabaseSync } = loadSqlite()
  const db = new DatabaseSync(`${uriOf(path)}?${mode}`, { readOnly: true, timeout: BUSY_MS })
  if (mode === unlocked) db.exec('PRAGMA locking_mode = EXCLUSIVE')
  const statements = new Map<string, StatementSync>()
  const prepare: Prepare = (sql) => statements.get(sql) ?? statements.set(sql, db.prepare(sql)).get(sql)!
  return { db, prepare, realPath: path, files: isInUse ? undefined : files }
}

/** SQLite refuses a URI with a host, so a Windows share stays part of the path. */
function uriOf(path: string): string {
  const { host, pathname } = pathToFileURL(path)
  return `file://${host && `//${host}`}${pathname}`
}

function stateOf(path: string): string {
  return [path, `${path}-wal`]
    .map((file) => statSync(file, { throwIfNoEntry: false }))
    .map((stats) => stats && `${stats.ino} ${stats.size} ${stats.mtimeMs}`)
    .join()
}
