import { type Dirent, readdirSync, statSync } from 'node:fs'
import { sep } from 'node:path'
import { codeOf, type CursorKey, type Machine, messageOf, type SourceAdapter } from '@agent-sync/contract'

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

/** Collects session files. A folder or file that cannot be read never hides the others. */
export class Survey {
  readonly problems: Problem[] = []
  /** The folders that were listed. */
  readonly folders = new Set<string>()
  /** By source. */
  readonly #files = new Map<string, SourceFile[]>()
  readonly #seen = new Set<string>()

  get files(): SourceFile[] {
    return [...this.#files.values()].flatMap(withoutCompressedCopies)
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
    const sourceId = adapter.identify(path)
    const stats = sourceId === undefined ? undefined : this.#stat(adapter, path)
    if (sourceId === undefined || !stats?.isFile()) return
    const { size, ino, mtimeMs } = stats
    const stamp = `${ino} ${size} ${Math.floor(mtimeMs)}`
    const file = {
      adapter,
      participant: adapter.participant,
      parserVersion: adapter.version,
      sourceId,
      path,
      size,
      inode: String(ino),
      modifiedMs: mtimeMs,
      stamp,
    }
    const key = cursorName(file)
    const namesakes = this.#files.get(key) ?? []
    // A linked folder shows one file under two paths.
    if (!namesakes.some((other) => other.stamp === stamp)) this.#files.set(key, [...namesakes, file])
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

/** While a file is being compressed or unpacked, both copies exist. */
function withoutCompressedCopies(namesakes: SourceFile[]): SourceFile[] {
  if (namesakes.length === 1) return namesakes
  return namesakes.filter(({ path }) => !namesakes.some((other) => `${other.path}.zst` === path))
}
