import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { SyncError } from '@agent-sync/contract'
import type { Cursor } from '@agent-sync/contract/internal'
import { append, type Entry } from './append.ts'
import { createCursors, type Cursors } from './cursors.ts'
import { createPrivately, DATABASE_FILE } from './data-folder.ts'
import { Database } from './database.ts'
import { createEvents, type Events } from './events.ts'
import { checkIntegrity } from './integrity.ts'
import { createMeta, type Meta } from './meta.ts'
import { createPrivacy, type Privacy } from './privacy.ts'
import { createProjects, type Projects } from './projects.ts'
import { createRemoval } from './removal.ts'
import { assertReadable, formatOf, migrate } from './schema.ts'
import { createSessions, type Sessions } from './sessions.ts'
import { createStops, type Stops } from './stops.ts'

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
  /** Stores a file's entries with its cursor, or neither if another process has moved that cursor. */
  commit(cursor: Cursor, entries: readonly Entry[], deadline?: number): boolean
  /** Runs `work` as the only writer, waiting for the lock until `deadline` (Unix milliseconds) at most. */
  write<Result>(work: () => Result, deadline?: number): Result
  /** What is wrong with the file; nothing when it is sound. */
  checkIntegrity(): string[]
  close(): void
}

export interface BusOptions {
  /** How long to wait for another process's lock. */
  waitMs?: number
  /** Touches nothing on disk. Where nothing is stored yet, gives an empty store in memory. */
  readOnly?: boolean
}

const SUPERSEDED = `session IN (SELECT id FROM sessions WHERE participant = ?1 AND sessionId = ?2)
  AND source = (SELECT id FROM sources WHERE name = ?3) AND parserVersion BETWEEN 1 AND ?4 - 1`

/** Opens the store in a data folder, creating both if need be. */
export function openBus(folder: string, { waitMs = 10_000, readOnly = false }: BusOptions = {}): Bus {
  const path = join(folder, DATABASE_FILE)
  const stored = readOnly ? openToRead(path, waitMs) : openToWrite(path, waitMs)
  const db = stored ?? new Database({ location: ':memory:', path, waitMs })
  return closingOnError(db, () => {
    migrate(db)
    return assemble(db, !readOnly || !stored)
  })
}

function openToWrite(path: string, waitMs: number): Database {
  createPrivately(path)
  const inode = statSync(path).ino
  const db = new Database({ path, waitMs })
  return closingOnError(db, () => {
    // The commit that fills the log waits for the disk. A longer log than SQLite's default makes that rarer.
    db.exec('PRAGMA synchronous = normal; PRAGMA wal_autocheckpoint = 4000; PRAGMA journal_size_limit = 16777216')
    // Whoever waited for a repair's lock now holds the damaged file, under its new name.
    if (statSync(path).ino !== inode) throw new SyncError('store-busy', `${path} has just been repaired. Try again.`)
    return db
  })
}

function openToRead(path: string, waitMs: number): Database | undefined {
  if (!existsSync(path)) return undefined
  const location = pathToFileURL(path)
  // Without a write-ahead log nobody has the store open, and SQLite would want to create one.
  if (!existsSync(`${path}-wal`)) location.search = 'immutable=1'
  const db = new Database({ location, path, readOnly: true, waitMs })
  if (closingOnError(db, () => formatOf(db)) > 0) return db
  db.close()
  return undefined
}

export function assemble(db: Database, writable: boolean): Bus {
  const meta = createMeta(db)
  const projects = createProjects(db)
  const sessions = createSessions(db)
  const cursors = createCursors(db)
  const removal = createRemoval(db, meta)
  const privacy = createPrivacy({ db, meta, sessions, projects, removal })
  const tables = { db, meta, sessions, projects, privacy }

  function write<Result>(work: () => Result, deadline?: number): Result {
    return db.write(() => {
      // A newer build can migrate the store while this one runs.
      assertReadable(db)
      return work()
    }, deadline)
  }

  function commit(cursor: Cursor, entries: readonly Entry[]): boolean {
    const { participant, sourceId, parserVersion, stamp, forward } = cursor
    const supersedes = parserVersion > 1 && stamp !== '' && cursors.hasOlderRival(cursor)
    if (!cursors.advance(cursor)) return false
    append(tables, entries, parserVersion)
    // Once a newer parser has read a whole file, what only an older one found in it would count twice.
    if (supersedes)
      removal.remove(SUPERSEDED, participant, forward?.checkpoint.state.sessionId ?? '', sourceId, parserVersion)
    return true
  }

  return {
    path: db.path,
    writable,
    meta,
    projects,
    sessions,
    privacy,
    cursors,
    events: createEvents(db),
    stops: createStops(db),
    write,
    append(entries, parserVersion = 0) {
      if (entries.length > 0) write(() => append(tables, entries, parserVersion))
    },
    commit: (cursor, entries, deadline) => write(() => commit(cursor, entries), deadline),
    checkIntegrity: () => checkIntegrity(db),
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
