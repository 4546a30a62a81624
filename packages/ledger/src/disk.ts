import { pathKey } from '@agent-sync/contract'
import type { GitState } from './shell/effects.ts'

/** All that the rules may ask about the machine. */
export interface Disk {
  /** The path with its symlinks resolved, also when it does not exist. By default, the path itself. */
  realPath?(path: string): string
  /** How git sees a file. Where that is unknown, every command that discards work is taken to hit it. */
  gitState?(path: string): GitState | undefined
  /** The files of a folder's worktree that were saved after a time, which tells of changes that no agent recorded. */
  savedSince?(folder: string, sinceMs: number): readonly string[]
  /** The root of the git worktree that the folder lies in. */
  worktreeOf?(folder: string): string | undefined
  /** What `~` means in a command. */
  home?: string
}

export function realKey(path: string, disk: Disk): string {
  return pathKey(disk.realPath?.(path) ?? path)
}
