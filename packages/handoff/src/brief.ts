import type { Envelope } from '@agent-sync/contract'
import type { Activity } from './activity.ts'

export interface BriefInput {
  /** One session's, merged and in session order. */
  envelopes: readonly Envelope[]
  subagents?: readonly (readonly Envelope[])[]
  nowMs: number
  worktree?: string
  /** Overrides the recorded one. */
  branch?: string
  /** Checks changed files against the disk. Undefined for a file that does not exist. */
  statFile?: (path: string) => { modifiedMs: number } | undefined
}

/** Plain JSON, with times in Unix milliseconds. It covers the session's own work; sub-agents' is under `subagents`. */
export interface Brief {
  participant: string
  sessionId: string
  /** The recorded one, or else the start of the first request. */
  title: string
  /** The first one. */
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
  /** What a parent agent asked of this session. */
  delegatedTasks: string[]
  /** How many requests the person took back. Their file changes and commands stay in the brief. */
  undoneRequests: number
  lastAssistantMessage: string | null
  /** The last answer that ended a turn. */
  conclusion: { text: string; at: number; answersLatestRequest: boolean } | null
  /** What the session left for its peers. */
  notes: string[]

  /** Absolute paths that a file tool changed, with both ends of a move, in code-unit order. */
  filesChanged: string[]
  /** The same files, the most recently changed last. */
  fileChanges: FileChange[]
  /** Other files, written by a shell command or by an edit that failed part-way or has no result. */
  filesPossiblyChanged: string[]

  /** Those that ran, in start order. */
  commands: { command: string; exitCode: number | null }[]
  /** The latest distinct commands, each with its last result. Those that only look are the first to go. */
  keyCommands: { command: string; cwd: string; exitCode: number | null; runs: number; failures: number }[]

  openPlanItems: string[]
  completedPlanItems: string[]
  /** The most pressing kind first; within a kind of call, the latest first. */
  unfinished: Unfinished[]
  subagents: SubagentWork[]
}

export interface FileChange {
  path: string
  changedAt: number
  removed: boolean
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
      /** It ran again inside a longer command, whose exit code may be another program's. */
      rerunUnclear: boolean
    }
  | { kind: 'failed-edit'; path: string; at: number; denied: boolean }

export type SubagentWork = { task: string | null; conclusion: string | null } & Pick<
  Brief,
  'sessionId' | 'title' | 'activity' | 'filesChanged' | 'filesPossiblyChanged' | 'commands' | 'unfinished'
>
