import { accessSync, chmodSync, closeSync, constants, existsSync, mkdirSync, openSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { codeOf, messageOf, SyncError } from '@agent-sync/contract'
import { append, type Entry } from './append.ts'
import { createCursors, type Cursors } from './cursors.ts'
import { Database, type DatabaseOptions, readOnlyError } from './database.ts'
import { createEvents, type Events } from './events.ts'
import { createMeta, type Meta } from './meta.ts'
import { createPrivacy, type Privacy } from './privacy.ts'
import { createProjects, type Projects } from './projects.ts'
import { formatOf, migrate } from './schema.ts'
import { createSessions, type Sessions } from './sessions.ts'
import { createStops, type Stops } from './stops.ts'

export const DATABASE_FILE = 'bus.sqlite'

export interface Bus {
  readonly path: string
  /** False for a stored file that was opened to be read. */
  readonly writable: boolean
  readonly meta: Meta
  readonly projects: Projects
  readonly sessions: Sessions
  readonly events: Events
  readonly privacy: Privacy
  readonly stops: Stops
  readonly cursors: Cursors
  /** A `parserVersion` above that of a stored event replaces it instead of merging with it. */
  append(entries: readonly Entry[], parserVersion?: number): void
  /** Runs `work` as the only writer, waiting for the lock until `deadline` (Unix milliseconds) at most. */
  write<Result>(work: () => Result, deadline?: number): Result
  /** SQLite's complaints about the file; none when it is sound. */
  checkIntegrity(): string[]
  close(): void
}

export interface BusOptions {
  /** How long to wait for another process's lock. */
  waitMs?: number
  /** Touches nothing on disk. Where nothing is stored yet, gives an empty store in memory. */
  readOnly?: boolean
}

/** Opens the store in a data folder, creating both if need be. */
export function openBus(folder: string, { waitMs = 10_000, readOnly = false }: BusOptions = {}): Bus {
  const path = join(folder, DATABASE_FILE)
  if (!readOnly) {
    createPrivately(folder, path)
    return connect({ location: path, path, readOnly, waitMs })
  }
  const inMemory = { location: ':memory:', path, readOnly: false, waitMs }
  if (!existsSync(path)) return connect(inMemory)
  // Without a write-ahead log nobody has the store open, and SQLite would want to create one.
  const location = pathToFileURL(path)
  if (!existsSync(`${path}-wal`)) location.search = 'immutable=1'
  const db = new Database({ location, path, readOnly, waitMs })
  if (closingOnError(db, () => formatOf(db)) > 0) return assemble(db, path, false)
  db.close()
  return connect(inMemory)
}

function connect(options: DatabaseOptions): Bus {
  return assemble(new Database(options), options.path, true)
}

function assemble(db: Database, path: string, writable: boolean): Bus {
  closingOnError(db, () => {
    db.exec('PRAGMA synchronous = normal; PRAGMA journal_size_limit = 16777216')
    migrate(db, path)
  })
  const meta = createMeta(db)
  const projects = createProjects(db)
  const sessions = createSessions(db)
  const privacy = createPrivacy(db, meta, sessions, projects)
  return {
    path,
    writable,
    meta,
    projects,
    sessions,
    privacy,
    events: createEvents(db),
    stops: createStops(db),
    cursors: createCursors(db),
    append: (entries, parserVersion = 0) => append({ db, meta, sessions, projects, privacy }, entries, parserVersion),
    write: (work, deadline) => db.write(work, deadline),
    checkIntegrity: () =>
      db
        .all<{ integrity_check: string }>('PRAGMA integrity_check(10)')
        .map((row) => row.integrity_check)
        .filter((line) => line !== 'ok'),
    close: () => db.close(),
  }
}

function closingOnError<Result>(db: Database, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    db.close()
    throw error
  }
}

/** SQLite gives its side files the database's mode. An existing file is never opened here: that would drop our locks. */
function createPrivately(folder: string, path: string): void {
  try {
    if (existsSync(path)) return assertWritable(folder, path)
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    chmodSync(folder, 0o700)
    closeSync(openSync(path, 'wx', 0o600))
  } catch (cause) {
    if (codeOf(cause) === 'EEXIST' && existsSync(path)) return
    if (codeOf(cause) !== 'ENOSPC') throw readOnlyError(folder, cause)
    throw new SyncError(
      'store-full',
      `${path} could not be created (${messageOf(cause)}). Free some disk space and try again.`,
      { cause },
    )
  }
}

/** SQLite would open an unwritable file without complaint, and fail only at the first write. */
function assertWritable(...paths: string[]): void {
  for (const path of paths) accessSync(path, constants.W_OK)
}
