/** A program that a command starts, without its wrappers and redirects. */
export interface Run {
  /** Empty when a `cd` led somewhere unknown. */
  cwd: string
  words: string[]
  /** It outlives the shell call. */
  detached: boolean
  /** It is handed to a cluster, so no process here tells whether it runs. */
  isQueued?: true
  /** A hash of its standard input and of the variables set for it, when it has either. */
  input?: string
  /** A secret was taken out of its words, variables or input, so it cannot be compared with another run. */
  isRedacted?: true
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

/** The uncommitted files that a git call applies to. */
export interface GitTarget {
  action: GitCall['action']
  /** With `fromRoot`, the folder that git ran in. */
  path: string
  /** The path below the root of that folder's worktree. Empty for all of it. */
  fromRoot: string | undefined
  except: string[]
  hits: GitState[]
  /** It reaches into submodules. */
  nested?: 'also' | 'only' | undefined
  /** Its operand is this path if that exists, and else a branch. */
  orPath?: string | undefined
}

/** `replace` keeps nothing of what the file held. */
export type WriteMode = 'append' | 'edit' | 'replace'

/** A first and a last line, counted from 1. */
export type LineRange = readonly [number, number]

/** One simple command, without its wrappers and redirects. */
export interface Step {
  words: string[]
  /** Empty where it is unknown. */
  cwd: string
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
  outputs: Set<string>
  writeModes: Map<string, WriteMode>
  /** The folders that a formatter is given. */
  formatted: string[]
  /** `reads`, each with its lines if only some are shown. They are empty where unknown, as for `grep`. */
  shown: { path: string; lines: LineRange[] | undefined }[]
  gitTargets: GitTarget[]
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
    outputs: new Set(),
    writeModes: new Map(),
    formatted: [],
    shown: [],
    gitTargets: [],
    kills: [],
    sleptMs: 0,
    steps: [],
    git: [],
  }
}
