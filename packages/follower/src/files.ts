import { type Dirent, existsSync, readdirSync, statSync } from 'node:fs'
import { basename, sep } from 'node:path'
import { codeOf, messageOf, type SourceAdapter } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'
import type { CursorHead, CursorKey } from '@agent-sync/contract/internal'

/** A session file as it is on disk now. */
export interface SourceFile extends CursorKey {
  adapter: SourceAdapter
  path: string
  size: number
  inode: string
  modifiedMs: number
  /** Changes whenever the file changes. */
  stamp: string
}

export interface Problem {
  participant: string
  path: string
  message: string
}

/** Deeper than any program nests its files, and a bound on symlink loops. */
const MAX_DEPTH = 6

export function isCompressed(path: string): boolean {
  return path.endsWith('.zst')
}

/** Collects the session files that have news. A folder or file that cannot be read never hides the others. */
export class Survey {
  readonly problems: Problem[] = []
  /** The folders that were listed. */
  readonly folders = new Set<string>()
  /** By path. */
  readonly #read = new Map<string, CursorHead>()
  readonly #seen = new Set<string>()
  readonly #unchanged: CursorHead[] = []
  readonly #changed: SourceFile[] = []

  /** A file that is as one of `heads` left it is passed over. */
  constructor(adapters: readonly SourceAdapter[] = [], heads: readonly CursorHead[] = []) {
    const versions = new Map(adapters.map(({ participant, version }) => [participant, version]))
    for (const head of heads) if (versions.get(head.participant) === head.parserVersion) this.#read.set(head.path, head)
  }

  /** Newest first. */
  get files(): SourceFile[] {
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
    for (const path of adapter.titleFiles?.(machine) ?? []) this.addFile(adapter, path)
  }

  /** With `changedSinceMs`, passes over subfolders in which no file has been created since. */
  addFolder(adapter: SourceAdapter, folder: string, changedSinceMs?: number, depth = 0): void {
    if (depth > MAX_DEPTH || this.folders.has(folder)) return
    const entries = this.#attempt(adapter, folder, (): Dirent[] => readdirSync(folder, { withFileTypes: true }))
    if (entries) this.folders.add(folder)
    for (const entry of entries ?? []) {
      const path = folder + sep + entry.name
      if (entry.isFile() || (entry.isSymbolicLink() && adapter.identify(path) !== undefined))
        this.addFile(adapter, path)
      else if (changedSinceMs === undefined || (this.#stat(adapter, path)?.mtimeMs ?? 0) >= changedSinceMs) {
        this.addFolder(adapter, path, changedSinceMs, depth + 1)
      }
    }
  }

  addFile(adapter: SourceAdapter, path: string): void {
    if (this.#seen.has(path)) return
    this.#seen.add(path)
    const { participant, version: parserVersion } = adapter
    const head = this.#read.get(path)
    const stats = head || adapter.identify(path) !== undefined ? this.#stat(adapter, path) : undefined
    if (!stats?.isFile()) return
    const { size, ino, mtimeMs: modifiedMs } = stats
    const stamp = `${ino} ${size} ${Math.floor(modifiedMs)}`
    if (head?.stamp === stamp && head.participant === participant) return void this.#unchanged.push(head)

    const sourceId = adapter.identify(path)
    if (sourceId === undefined) return
    this.#changed.push({
      adapter,
      participant,
      parserVersion,
      sourceId,
      path,
      size,
      inode: String(ino),
      modifiedMs,
      stamp,
    })
  }

  #stat(adapter: SourceAdapter, path: string) {
    return this.#attempt(adapter, path, () => statSync(path, { throwIfNoEntry: false }))
  }

  #attempt<Result>({ participant }: SourceAdapter, path: string, step: () => Result): Result | undefined {
    try {
      return step()
    } catch (error) {
      if (!isGone(error)) this.problems.push({ participant, path, message: messageOf(error) })
      return undefined
    }
  }
}

export function cursorName({ participant, sourceId, parserVersion }: CursorKey): string {
  return `${participant} ${parserVersion} ${sourceId}`
}

export function isGone(error: unknown): boolean {
  return codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR'
}

function identityOf({ participant, stamp, path }: CursorHead | SourceFile): string {
  return `${participant} ${stamp} ${basename(path)}`
}
