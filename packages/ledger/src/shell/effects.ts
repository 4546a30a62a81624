/** A program that a command starts, without its wrappers and redirects. */
export interface Run {
  /** Empty when a `cd` led somewhere unknown. */
  cwd: string
  words: string[]
  /** It outlives the shell call. */
  detached: boolean
  /** A hash of its standard input and of the variables set for it, when it has either. */
  input?: string
}

/** Paths are absolute and as spelled. They may be folders or globs. */
export interface CommandEffects {
  reads: string[]
  writes: string[]
  /** Where uncommitted work is thrown away. For a whole worktree, the folder that git ran in. */
  discards: string[]
  runs: Run[]
  /** Every part was understood, and none changes anything. */
  looksOnly: boolean
}

/** How git sees a file. A `modified` one is tracked, and differs from the last commit. */
export type GitState = 'committed' | 'modified' | 'untracked' | 'ignored'

/** What one git command throws away. */
export interface Discard {
  path: string
  /** It reaches the whole worktree that `path` lies in. */
  isWholeTree: boolean
  hits: GitState[]
}

/** One simple command, without its wrappers and redirects. */
export interface Step {
  words: string[]
  /** Absent when all that it does is known, as for `cat` or `rm`. */
  run?: Run
  /** It reads a pipe or a here-document. */
  isFed: boolean
  /** The whole command may exit with 0 though this step failed, or never ran. */
  isMasked: boolean
}

/** A git call that changes the working files, the index or HEAD. */
export interface GitCall {
  subcommand: string
  action: 'discard' | 'stage' | 'commit' | 'switch'
}

/** What the rules need beyond the public effects. */
export interface Analysis extends CommandEffects {
  /** Those of `writes` that take a run's output. */
  outputs: string[]
  /** `discards`, in detail. */
  discardDetails: Discard[]
  /** Names or patterns of the processes that it ends. */
  kills: string[]
  sleptMs: number
  steps: Step[]
  git: GitCall[]
}

export function noEffects(looksOnly: boolean): Analysis {
  return {
    reads: [],
    writes: [],
    discards: [],
    runs: [],
    looksOnly,
    outputs: [],
    discardDetails: [],
    kills: [],
    sleptMs: 0,
    steps: [],
    git: [],
  }
}
