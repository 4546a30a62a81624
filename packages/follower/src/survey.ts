import { existsSync, readdirSync, statSync } from 'node:fs'
import { basename, dirname, sep } from 'node:path'
import { messageOf, type SourceAdapter } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'
import { type FileStamp, isBusy, isGone } from '@agent-sync/contract/internal'
import { Database, type SessionFilter } from './database.ts'
import { fileSource } from './file-source.ts'
import { rowSource } from './row-source.ts'
import { isCompressed, type Problem, type Source, stampOf } from './source.ts'

/** Deeper than any program nests its files, and a bound on symlink loops. */
export const MAX_DEPTH = 6

/** In a folder with more entries, the files that the store knows are left to those who name them. */
const MANY_ENTRIES = 100
/** A folder that has changed this lately may change again within one tick of its file system's clock. */
const TICK_MS = 2000

export type FolderTimes = Record<string, Record<string, number>>

interface SurveyOptions {
  /** The files in a folder that have been read before. */
  knownIn?: ((adapter: SourceAdapter, folder: string) => string[]) | undefined
  /** Finds every file that has been added since, also in a folder that was copied with its times. */
  isThorough?: boolean
}

/** Collects the sources that have news. One that cannot be read never hides the others. Close it once they are read. */
export class Survey {
  readonly problems: Problem[] = []
  /** The folders that were listed. */
  readonly folders = new Set<string>()
  /** By participant, each of those folders' modification times; 0 where that proves nothing. */
  readonly folderTimes: FolderTimes = {}
  /** A database was passed over for now. */
  wasLocked = false
  /** Undefined once it has failed, so that it is one problem and one wait. */
  readonly #databases = new Map<string, Database | undefined>()
  /** By path. */
  readonly #read = new Map<string, FileStamp>()
  readonly #seen = new Set<string>()
  readonly #unchanged: FileStamp[] = []
  readonly #changed: Source[] = []
  readonly #options: SurveyOptions

  /** A file that is as one of `heads` left it is passed over. */
  constructor(adapters: readonly SourceAdapter[] = [], heads: readonly FileStamp[] = [], options: SurveyOptions = {}) {
    this.#options = options
    const versions = new Map(adapters.map(({ participant, version }) => [participant, version]))
    for (const head of heads) if (versions.get(head.participant) === head.parserVersion) this.#read.set(head.path, head)
  }

  /** Newest first. */
  get sources(): Source[] {
    const stamps = new Set(this.#changed.map(({ stamp }) => stamp))
    const identities = new Set(this.#unchanged.filter(({ stamp }) => stamps.has(stamp)).map(identityOf))
    const files = this.#changed.filter((file) => {
      // A linked folder shows one file under two paths.
      if (identities.has(identityOf(file))) return false
      identities.add(identityOf(file))
      // While a file is being compressed or unpacked, both copies exist.
      return !(isCompressed(file.path) && existsSync(file.path.slice(0, -'.zst'.length)))
    })
    return files.sort((a, b) => b.modifiedMs - a.modifiedMs)
  }

  addEverything(adapter: SourceAdapter, machine: Machine): void {
    for (const root of adapter.roots(machine)) this.addFolder(adapter, root)
    this.addTitles(adapter, machine)
  }

  addTitles(adapter: SourceAdapter, machine: Machine): void {
    for (const path of adapter.titleFiles?.(machine) ?? []) this.#addFile(adapter, path)
  }

  /** With `changedSinceMs`, passes over subfolders with no newer file, and a database's older sessions. */
  addFolder(adapter: SourceAdapter, folder: string, changedSinceMs?: number, depth = 0): void {
    if (adapter.database) return this.#addDatabases(adapter, folder, { changedSinceMs })
    if (depth > MAX_DEPTH || this.folders.has(folder)) return
    const stats = this.#stat(adapter, folder)
    const entries = stats && this.#attempt(adapter, folder, () => readdirSync(folder, { withFileTypes: true }))
    if (!entries) return
    this.folders.add(folder)
    const times = (this.folderTimes[adapter.participant] ??= {})
    times[folder] = Math.abs(Date.now() - stats.mtimeMs) < TICK_MS ? 0 : stats.mtimeMs

    const { knownIn, isThorough } = this.#options
    const known = new Set(isThorough || entries.length > MANY_ENTRIES ? knownIn?.(adapter, folder) : [])
    for (const entry of entries) {
      const path = folder + sep + entry.name
      if (known.has(path)) continue
      if (entry.isFile() || (entry.isSymbolicLink() && adapter.identify(path) !== undefined))
        this.#addFile(adapter, path)
      else if (changedSinceMs === undefined) this.addFolder(adapter, path, undefined, depth + 1)
      else if (!this.folders.has(path)) {
        const { mtimeMs = 0, ctimeMs = 0 } = this.#stat(adapter, path) ?? {}
        const isNew = Math.max(mtimeMs, isThorough ? ctimeMs : 0) >= changedSinceMs
        if (isNew || depth < (adapter.fixedLevels ?? 0))
          this.addFolder(adapter, path, isNew && isThorough ? undefined : changedSinceMs, depth + 1)
      }
    }
  }

  /** Passes over those of the folders that no file has come into or left, and searches the others. */
  addChangedFolders(adapter: SourceAdapter, times: FolderTimes[string], changedSinceMs: number): void {
    const changed: string[] = []
    for (const [folder, modifiedMs] of Object.entries(times))
      if (this.#stat(adapter, folder)?.mtimeMs === modifiedMs) this.folders.add(folder)
      else changed.push(folder)
    for (const folder of changed) this.addFolder(adapter, folder, changedSinceMs)
  }

  /** Sessions by their paths, of either kind. */
  addSources(adapter: SourceAdapter, paths: readonly string[]): void {
    if (!adapter.database) return paths.forEach((path) => this.#addFile(adapter, path))
    for (const [database, some] of Map.groupBy(paths, dirname)) this.#addDatabase(adapter, database, { paths: some })
  }

  close(): void {
    for (const database of this.#databases.values()) database?.close()
  }

  #addFile(adapter: SourceAdapter, path: string): void {
    if (this.#seen.has(path)) return
    this.#seen.add(path)
    const stats = this.#read.has(path) || adapter.identify(path) !== undefined ? this.#stat(adapter, path) : undefined
    if (!stats?.isFile() || this.#isUnchanged(adapter, path, stampOf(stats.ino, stats.size, stats.mtimeMs))) return
    const sourceId = adapter.identify(path)
    if (sourceId !== undefined) this.#changed.push(fileSource(adapter, sourceId, path, stats))
  }

  /** A program's data folder may hold whole repositories, so only its top is searched. */
  #addDatabases(adapter: SourceAdapter, root: string, filter: SessionFilter): void {
    if (this.#stat(adapter, root)?.isFile()) return this.#addDatabase(adapter, root, filter)
    const names = this.#attempt(adapter, root, () => readdirSync(root))
    if (names) this.folders.add(root)
    for (const name of names ?? [])
      if (adapter.database?.fileName.test(name)) this.#addDatabase(adapter, root + sep + name, filter)
  }

  #addDatabase(adapter: SourceAdapter, path: string, filter: SessionFilter): void {
    if (!this.#databases.has(path)) this.#databases.set(path, new Database(adapter, path))
    const database = this.#databases.get(path)
    const sessions = this.#attempt(adapter, path, () => database?.sessions(filter))
    if (!sessions) {
      database?.close()
      return void this.#databases.set(path, undefined)
    }
    // Its log comes and goes, and is where it changes.
    this.folders.add(dirname(path))
    for (const session of sessions) {
      if (this.#seen.has(session.path)) continue
      this.#seen.add(session.path)
      if (!this.#isUnchanged(adapter, session.path, session.stamp)) this.#changed.push(rowSource(database!, session))
    }
  }

  #isUnchanged({ participant }: SourceAdapter, path: string, stamp: string): boolean {
    const head = this.#read.get(path)
    const isUnchanged = head?.stamp === stamp && head.participant === participant
    if (isUnchanged) this.#unchanged.push(head)
    return isUnchanged
  }

  #stat(adapter: SourceAdapter, path: string) {
    return this.#attempt(adapter, path, statOf)
  }

  #attempt<Result>({ participant }: SourceAdapter, path: string, step: (path: string) => Result): Result | undefined {
    try {
      return step(path)
    } catch (error) {
      this.wasLocked ||= isBusy(error)
      if (!isGone(error)) this.problems.push({ participant, path, message: messageOf(error) })
      return undefined
    }
  }
}

const statOf = (path: string) => statSync(path, { throwIfNoEntry: false })

function identityOf({ participant, stamp, path }: FileStamp | Source): string {
  return `${participant} ${stamp} ${basename(path)}`
}
