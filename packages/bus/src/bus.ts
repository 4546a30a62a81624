import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { type Envelope, SyncError } from '@agent-sync/contract'
import type { Cursor } from '@agent-sync/contract/internal'
import { append, type Entry } from './append.ts'
import { type Checkpoints, createCheckpoints } from './checkpoints.ts'
import type { Cursors } from './cursors.ts'
import { createPrivately, DATABASE_FILE } from './data-folder.ts'
import { Database } from './database.ts'
import { createDetails, type Details } from './details.ts'
import { createEventWriter } from './event-writer.ts'
import { createEvents, type Events } from './events.ts'
import { checkIntegrity } from './integrity.ts'
import { type Meta, SEQUENCE } from './meta.ts'
import { createOwnChat, type OwnChat } from './own-chat.ts'
import { createPrivacy, type Privacy } from './privacy.ts'
import type { Projects } from './projects.ts'
import type { StoredEvent } from './rows.ts'
import { assertReadable, formatOf, migrate, STORE_FORMAT } from './schema.ts'
import type { Sessions } from './sessions.ts'
import { createStops, type Stops } from './stops.ts'
import { createTables, type Tables } from './tables.ts'

export interface Bus {
  readonly path: string
  /** False for a stored file that was opened to be read. */
  readonly writable: boolean
  readonly meta: Meta
  readonly projects: Projects
  readonly sessions: Sessions
  /** Without the held ones, so safe to tell a model of. */
  readonly events: Events
  /** With the held ones: for the person, and for telling what state a session is in. */
  readonly allEvents: Events
  readonly privacy: Privacy
  readonly details: Details
  readonly stops: Stops
  readonly ownChat: OwnChat
  readonly cursors: Cursors
  readonly checkpoints: Checkpoints
  /** A `parserVersion` above that of a stored event replaces it instead of merging with it. */
  append(entries: readonly Entry[], parserVersion?: number): void
  /** Stores a file's entries with its cursor, or neither if another process has moved that cursor. */
  commit(cursor: Cursor, entries: readonly Entry[], deadline?: number): boolean
  /** Runs `work` as the only writer, waiting for the lock until `deadline` (Unix milliseconds) at most. */
  write<Result>(work: () => Result, deadline?: number): Result
  /** Puts this in the place of a stored event, without merging. It is news again if its stage has changed. */
  amend(event: StoredEvent, envelope: Envelope): void
  /** Removes an event that another one has replaced. The stops that it caused now rest on that one. */
  withdraw(event: number, replacement: number): void
  /** Removes bookkeeping that has expired. What was said and done stays. */
  prune(nowMs: number): void
  /** What is wrong with the file; nothing when it is sound. */
  checkIntegrity(): string[]
  close(): void
}

export interface BusOptions {
  /** How long to wait for another process's lock. */
  waitMs?: number
  /** Touches nothing on disk. Where nothing is stored yet, gives an empty store in memory. */
  readOnly?: boolean
  /** False refuses a store of an older format, whose migration can take longer than the caller may. */
  mayMigrate?: boolean
  now?: () => number
}

const SUPERSEDED = `session IN (SELECT id FROM sessions WHERE participant = ?1 AND sessionId = ?2)
  AND source = (SELECT id FROM sources WHERE name = ?3) AND parserVersion BETWEEN 1 AND ?4 - 1`

/** Opens the store in a data folder, creating both if need be. */
export function openBus(folder: string, options: BusOptions = {}): Bus {
  const { waitMs = 10_000, readOnly = false, mayMigrate = true, now = Date.now } = options
  const path = join(folder, DATABASE_FILE)
  const stored = readOnly ? openToRead(path, waitMs) : openToWrite(path, waitMs)
  const db = stored ?? new Database({ location: ':memory:', path, waitMs })
  return closingOnError(db, () => {
    if (!mayMigrate && isOutdated(db))
      throw new SyncError(
        'store-too-old',
        `${path} is from an older release. Run "agent-sync index" once to upgrade it.`,
      )
    migrate(db)
    return assemble(createTables(db, now), !readOnly || !stored)
  })
}

function openToWrite(path: string, waitMs: number): Database {
  createPrivately(path)
  const inode = statSync(path).ino
  const db = new Database({ path, waitMs })
  return closingOnError(db, () => {
    // The commit that fills the log waits for the disk. A longer log than SQLite's default makes that rarer.
    db.exec('PRAGMA synchronous = normal; PRAGMA wal_autocheckpoint = 4000; PRAGMA journal_size_limit = 16777216')
    // The system caches the file too, and copying a page again costs a command less than fresh memory for it.
    db.exec('PRAGMA cache_size = 100; PRAGMA cache_spill = 500')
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
  const format = closingOnError(db, () => formatOf(db))
  if (format >= STORE_FORMAT) return db
  try {
    return format > 0 ? copyInMemory(db, waitMs) : undefined
  } finally {
    db.close()
  }
}

/** A store that may not be written can be migrated as a copy. */
function copyInMemory(db: Database, waitMs: number): Database {
  const location = `file:/${Math.random()}?vfs=memdb`
  const copy = new Database({ location, path: db.path, waitMs })
  closingOnError(copy, () => db.run('VACUUM INTO ?', location))
  return copy
}

function isOutdated(db: Database): boolean {
  return formatOf(db) > 0 && formatOf(db) < STORE_FORMAT
}

function assemble(tables: Tables, writable: boolean): Bus {
  const { db, meta, projects, sessions, cursors, removal, holds } = tables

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
    const before = cursors.get(cursor)
    if (!cursors.advance(cursor)) return false
    // A read that fills the gap before a file's end meets older records by design.
    append(tables, entries, { parserVersion, fileTs: before?.forward && !before.tail ? before.lastTs : undefined })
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
    privacy: createPrivacy(tables),
    cursors,
    checkpoints: createCheckpoints(db),
    events: createEvents(db, tables.screen, false),
    allEvents: tables.events,
    details: createDetails(db),
    stops: createStops(db),
    ownChat: createOwnChat(db),
    write,
    append(entries, parserVersion = 0) {
      if (entries.length > 0) write(() => append(tables, entries, { parserVersion }))
    },
    commit: (cursor, entries, deadline) => write(() => commit(cursor, entries), deadline),
    amend: (event, envelope) =>
      write(() => {
        const writer = createEventWriter(db, meta.head(), 0)
        writer.replace(event, envelope)
        holds.settle(sessions.get(event.session), writer, [])
        meta.set(SEQUENCE, writer.seq)
      }),
    withdraw: (event, replacement) =>
      write(() => {
        db.run('UPDATE stops SET evidence = ? WHERE evidence = ?', replacement, event)
        removal.remove('id = ?', event)
      }),
    prune: (nowMs) => write(() => removal.prune(nowMs)),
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
