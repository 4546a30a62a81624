import { pathKey } from '@agent-sync/contract'
import type { GitState } from './shell/effects.ts'

/** All that the rules may ask about the machine. */
export interface Disk {
  /** The path with its symlinks resolved, also when it does not exist. By default, the path itself. */
  realPath?(path: string): string
  /** How git sees a file. Where that is unknown, every command that discards work is taken to hit it. */
  gitState?(path: string): GitState | undefined
  /** The files in a folder, or the one file, that differ from the last commit. */
  uncommittedIn?(path: string): readonly { path: string; state: GitState }[] | undefined
  /** The time of the last commit that touched a file, or 0 if none did. */
  committedAt?(path: string): number | undefined
  /** Whether git's `submodule.recurse` is on in a worktree. */
  recursesSubmodules?(root: string): boolean
  exists?(path: string): boolean
  /** What a small text file holds now. */
  textOf?(path: string): string | undefined
  /** The files of a folder's worktree that were saved after a time, which tells of changes that no agent recorded. */
  savedSince?(folder: string, sinceMs: number): readonly string[]
  /** The root of the git worktree that the folder lies in. */
  worktreeOf?(folder: string): string | undefined
  /** What `~` means in a command. */
  home?: string
}

/** Accents are composed, since macOS takes both spellings of a name for one file. */
export function realKey(path: string, disk: Disk): string {
  return pathKey(disk.realPath?.(path) ?? path).normalize()
}
