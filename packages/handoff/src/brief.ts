import type { Envelope, EnvelopeOf } from '@agent-sync/contract'
import type { Processes } from '@agent-sync/ledger'
import type { Activity } from './activity.ts'

export interface BriefInput {
  /** One session's, merged and in session order. */
  envelopes: readonly Envelope[]
  subagents?: readonly (readonly Envelope[])[]
  nowMs: number
  worktree?: string
  /** Overrides the recorded one. */
  branch?: string
  /** What the system says of processes. Without it, only the records tell what still runs. */
  processes?: Processes
  /** Checks changed files against the disk. Undefined for a file that does not exist. */
  statFile?: (path: string) => { modifiedMs: number } | undefined
}

/** Plain JSON, with times in Unix milliseconds. It covers the session's own work; sub-agents' is under `subagents`. */
export interface Brief {
  participant: string
  sessionId: string
  /** The recorded one, or else the start of the first request. */
  title: string
  /** Where it began, or where it last moved to. */
  cwd: string
  worktree: string | null
  branch: string | null
  parentSessionId: string | null
  forkedFrom: string | null
  activity: Activity
  lastActiveAt: number | null
  createdAt: number

  /** What the person typed, in order, without turns that they took back. */
  userMessages: string[]
  /** The same, with when and how each was said. */
  requests: Request[]
  /** What a parent agent asked of this session. */
  delegatedTasks: string[]
  /** How many requests the person took back. Their file changes and commands stay in the brief. */
  undoneRequests: number
  lastAssistantMessage: string | null
  /** The last answer that ended a turn. */
  conclusion: { text: string; at: number; answersLatestRequest: boolean } | null
  /** Sentences of its other answers, picked by their wording, the most pressing first. A later turn may have outdated one. */
  points: Point[]
  /** What its last compaction wrote. */
  summary: { text: string; at: number } | null
  /** What the session left for its peers. */
  notes: string[]

  /** Absolute paths that a file tool changed, with both ends of a move, in code-unit order. */
  filesChanged: string[]
  /** The same files and those that its commands were seen to change, the most recently changed last. */
  fileChanges: FileChange[]
  /** The sum of their `lines`. Null unless every file's are known. */
  diff: LineCounts | null
  /** Files not in `filesChanged` that changed during a shell command, or may have been written by one or by an edit that failed part-way or has no result. */
  filesPossiblyChanged: string[]

  /** Those that ran, in start order. The exit code is the shell's, so that of a pipeline is its last stage's. */
  commands: { command: string; exitCode: number | null }[]
  /** The latest checks and other commands that did more than look, each with its last result. */
  keyCommands: KeyCommand[]

  openPlanItems: string[]
  completedPlanItems: string[]
  /** The most pressing kind first; within a kind of call, the latest first. */
  unfinished: Unfinished[]
  subagents: SubagentWork[]
}

export interface Request extends Pick<EnvelopeOf<'prompt'>, 'text' | 'via'> {
  at: number
  /** What the agent had asked or offered, for an answer or a short reply. */
  question?: string
}

export interface Point {
  /** A `delivery` names a commit, branch or pull request. A `result` is how an answer opens. */
  kind: 'temporary' | 'open' | 'decision' | 'delivery' | 'result'
  text: string
  at: number
}

export interface KeyCommand {
  /** `branch` makes or switches one. `git` commits, discards or publishes. */
  kind: 'check' | 'branch' | 'git' | 'other'
  command: string
  cwd: string
  outcome: 'passed' | 'failed' | 'unknown'
  /** Null unless it is the program's own, and not that of a later `| tail`. */
  exitCode: number | null
  runs: number
  failures: number
  /** The line of its output that names a new commit or pull request. */
  made?: string
}

export interface LineCounts {
  added: number
  removed: number
}

export interface FileChange {
  path: string
  changedAt: number
  removed: boolean
  /** Summed over its edits, so a line that was changed twice counts twice. Absent where the program does not tell. */
  lines?: LineCounts
  /** Only when the disk was checked. */
  disk?: 'as-left' | 'modified-since' | 'missing' | 'exists-again'
}

export type Unfinished =
  /** `cut-off` has no recorded end, and the session has gone quiet. */
  | { kind: 'turn'; ending: 'aborted' | 'failed' | 'cut-off'; at: number; reason?: string }
  /** Unless it is `certain`, it may have ended without a record. */
  | { kind: 'running'; what: 'command' | 'script'; excerpt: string; cwd: string; startedAt: number; certain: boolean }
  | { kind: 'plan-item'; text: string; inProgress: boolean }
  | {
      kind: 'failed-command'
      command: string
      cwd: string
      exitCode: number | null
      at: number
      /** The end of what it printed. */
      output: string
      /** The session changed files afterwards, so it may pass now. */
      editedSince: boolean
      /** It ran again, with an unknown result. */
      rerunUnclear: boolean
    }
  | { kind: 'failed-edit'; path: string; at: number; denied: boolean }

export type SubagentWork = { task: string | null; conclusion: string | null } & Pick<
  Brief,
  'sessionId' | 'title' | 'activity' | 'filesChanged' | 'filesPossiblyChanged' | 'commands' | 'unfinished'
>
