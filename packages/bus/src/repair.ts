import { copyFileSync, existsSync, linkSync, renameSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { codeOf, SyncError } from '@agent-sync/contract'
import { createPrivately, DAMAGED_PREFIX, DATABASE_FILE, removePath } from './data-folder.ts'
import { Database } from './database.ts'
import { explainFileFault } from './faults.ts'
import { graftFirstPage } from './first-page.ts'
import { rebuild } from './rebuild.ts'
import { survives } from './salvage.ts'
import { assertReadable } from './schema.ts'

export interface Repair {
  /** Where the damaged file now is. */
  keptAs: string
  /** How many events the new store has. */
  events: number
  /** The tables of which some rows could not be read. */
  damagedTables: string[]
  /** Modes or forgettings may be among those rows, so reading the session files again could show private work. */
  lostPrivacy: boolean
}

const PRIVACY_TABLES = ['meta', 'sessions', 'modes', 'withheld']

/**
 * Puts a sound store, with every row that can still be read, in the place of a damaged one, which is kept beside it.
 * No other connection may be open. If it fails, the damaged store stays where it was.
 */
export function repairStore(folder: string, { waitMs = 2000 }: { waitMs?: number } = {}): Repair {
  const path = join(folder, DATABASE_FILE)
  if (!existsSync(path)) throw new SyncError('bad-argument', `There is no store at ${path}, so nothing was repaired.`)
  const keptAs = join(folder, `${DAMAGED_PREFIX}${new Date().toISOString().replaceAll(/[:.]/g, '-')}.sqlite`)
  const [freshPath, copyPath] = [`${path}.${process.pid}.new`, `${path}.${process.pid}.copy`]
  const open: Database[] = []

  function connect(file: string): Database {
    const db = new Database({ path: file, waitMs, isRepairing: true })
    open.push(db)
    return db
  }

  try {
    let damaged = connect(path)
    if (!lockAndRead(damaged)) {
      // Nobody can write to a store in this state, so it needs no lock.
      damaged.close()
      copyFileSync(path, copyPath)
      graftFirstPage(copyPath, freshPath)
      damaged = connect(copyPath)
      lockAndRead(damaged)
    }
    createPrivately(freshPath)
    const fresh = connect(freshPath)
    const { events, damagedTables } = rebuild(damaged, fresh)
    fresh.close()

    // Windows renames no open file. Elsewhere the lock keeps other processes out until the new file is in place.
    if (process.platform === 'win32') damaged.close()
    swap(path, freshPath, keptAs)
    return { keptAs, events, damagedTables, lostPrivacy: damagedTables.some((name) => PRIVACY_TABLES.includes(name)) }
  } catch (error) {
    throw error instanceof Error && 'syscall' in error ? explainFileFault(error, path) : error
  } finally {
    for (const db of open) db.close()
    for (const file of [freshPath, copyPath]) removeDatabase(file)
  }
}

/** False if not even the list of tables can be read. */
function lockAndRead(db: Database): boolean {
  try {
    // With a writable schema, SQLite also opens a file that is shorter than its header says.
    const isReadable = survives(() => {
      db.exec('PRAGMA writable_schema = on; PRAGMA locking_mode = exclusive')
      db.get('SELECT count(*) FROM sqlite_schema')
    })
    survives(() => assertReadable(db))
    return isReadable
  } catch (cause) {
    if (codeOf(cause) !== 'store-busy') throw cause
    const advice = 'Close DSH, the connected agents and any "agent-sync tail", then repair it again.'
    throw new SyncError('store-busy', `${db.path} is open in another process. ${advice}`, { cause })
  }
}

/** The store's name never stands empty, or another process would start a new store under it. */
function swap(path: string, freshPath: string, keptAs: string): void {
  linkSync(path, keptAs)
  removePath(`${path}-shm`)
  if (statSync(`${path}-wal`, { throwIfNoEntry: false })?.size) renameSync(`${path}-wal`, `${keptAs}-wal`)
  else removePath(`${path}-wal`)
  renameSync(freshPath, path)
}

function removeDatabase(path: string): void {
  for (const suffix of ['', '-wal', '-shm']) removePath(path + suffix)
}
