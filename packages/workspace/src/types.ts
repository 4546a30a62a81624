import type { Store } from './store.ts'

/** Why there is no copy of a version. A checkpoint leaves a `committed` one to git until a comparison needs it. */
export type NotKept =
  | 'large'
  | 'binary'
  | 'ignored'
  | 'credential'
  | 'refused'
  | 'outside'
  | 'link'
  | 'special'
  | 'budget'
  | 'off'
  | 'committed'
  | 'unavailable'

/** A file at one time. */
export interface Version {
  /** Permission bits. */
  mode: number
  size: number
  /** A hash of the content, if that was read. Unless `notKept` is set, the store was given a copy under this id. */
  id?: string
  notKept?: NotKept
}

export interface FileState extends Version {
  path: string
  /** Differs after a write: no program can set a file's change time back. For a symlink, it holds the target. */
  stamp: string
  /** Written so shortly before the look that another write could leave the same stamp. */
  racy?: true
}

export interface Position {
  /** Absent before the first commit. */
  commit?: string
  /** Absent when HEAD is detached. */
  branch?: string
}

/** Where a checkout, or one of its submodules, stood. */
export interface Head extends Position {
  /** Relative to the look's root. */
  folder: string
  /** Newest first. */
  stashes: string[]
  /** A merge or rebase that has stopped before its commit. */
  unfinished?: 'merge' | 'rebase'
}

/** The state of a folder. Its paths are relative to `root`, with forward slashes. */
export interface Look {
  /** What `files` lists: named paths, what differs from `heads`, a tree less what it ignores, or a whole tree. */
  kind: 'paths' | 'git' | 'tree' | 'checkpoint'
  root: string
  atMs: number
  /** The look covers less than was asked for. */
  partial: boolean
  files: FileState[]
  /** Paths that were looked for and held no file. */
  missing: string[]
  /** Files and folders that could not be read, or not within the budget. */
  unread: string[]
  /** Files and folders that are left out on purpose: ignored ones, and other repositories. */
  ignored: string[]
  /** Where symlinks lead out of the root. A checkpoint reads those places too. */
  linked: string[]
  heads: Head[]
}

export interface Place {
  root: string
  /** Relative to `root`, with forward slashes. */
  path: string
}

export interface Change extends Place {
  kind: 'added' | 'modified' | 'deleted'
  before?: Version
  after?: Version
}

/** What git brought into a checkout, which is nobody's writing. */
export interface Move {
  root: string
  kind: 'pull' | 'switch' | 'merge' | 'rebase' | 'reset' | 'stash' | 'other'
  from: Position
  to: Position
  /** How many files it brought in, changed or took away. */
  files: number
}

export interface Keeping {
  /** Without one, nothing is copied. */
  store?: Store
  /** Takes an absolute path. A file that it refuses is not read. */
  mayKeep?: (file: string) => boolean
}
