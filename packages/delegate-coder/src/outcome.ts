// The result of one delegation: the tool's value, the source of its text, and the card's data.
// Sessions store it, so what older results lack is optional.
import type { Reason } from '@agent-sync/workspace'

export type Status =
  | 'DONE'
  | 'UNVERIFIED'
  | 'CHECK_CHANGED'
  | 'NO_CHANGES'
  | 'CHANGED_OUTSIDE_SCOPE'
  | 'ACCEPTANCE_FAILED'
  | 'ACCEPTANCE_NOT_RUN'
  | 'BLOCKED'
  | 'FAILED'
  | 'NO_STATUS'
  | 'CUT_OFF'
  | 'STEP_LIMIT'
  | 'TIME_LIMIT'
  | 'CANCELLED'
  | 'MISSING_KEY'
  | 'UNKNOWN_ROUTE'
  | 'MODEL_ERROR'
  | 'REFUSED'
  | 'HOST_ERROR'

export type Refusal = 'brief' | 'settings' | 'subagent' | 'plan' | 'busy'

export interface Verdict {
  status: Status
  refusal?: Refusal
  cause?: string
  need?: string
}

export interface Change {
  /** Relative to the workspace, with forward slashes. */
  path: string
  kind: 'added' | 'modified' | 'deleted'
}

/**
 * Where a change lies and when it came: in the scope; outside it, while the coder's shell was in use or while only the
 * acceptance command ran; after DSH had ended in mid-run; or in an earlier delegation.
 */
export type Group = 'scope' | 'outside' | 'acceptance' | 'later' | 'earlier'

export interface FileSummary extends Change {
  group?: Group
  /** It is a test that existed, or runs the tests. */
  check?: boolean
  added?: number
  removed?: number
  /** Why it cannot be undone. */
  notKept?: Reason
}

export interface Denial {
  /** The tool, and its file or command. */
  call: string
  by: 'scope' | 'sandbox' | 'git'
}

export interface Bounded<Item> {
  items: Item[]
  omitted: number
}

export interface FileReport {
  changed: Bounded<FileSummary>
  outside: Bounded<FileSummary>
  byAcceptance: Bounded<FileSummary>
  later?: Bounded<FileSummary>
  checks?: Bounded<FileSummary>
  notKept?: Bounded<FileSummary>
  /** The command lines of processes that were left running. */
  ended?: Bounded<string>
  /** With `rest`, it was cut, and a file holds every name and the whole diff. */
  diff?: { text: string; rest?: { files: number; path: string } }
}

export type CommandResult =
  | { kind: 'exited'; exitCode: number; output: string; sandboxDenied: boolean }
  | { kind: 'timed-out'; timeoutMs: number; output: string }
  | { kind: 'killed'; signal: string; output: string }
  | { kind: 'not-run'; reason: string }

export interface Tokens {
  input: number
  cached: number
  output: number
}

export interface Outcome extends Verdict {
  model: string
  task: string
  scope: string[]
  acceptance?: { command: string; repairs: number; result?: CommandResult }
  /** Absent when no coder was started. */
  work?: Work
  /** The routes that have a key, when this one cannot code. */
  choices?: string
  durationMs: number
  /** What the lead should do now. */
  next: string
}

export interface Work extends FileReport {
  id?: string
  sessionId: string
  /** The coder stays a child of this session when the lead's is forked. */
  leadSessionId: string
  unchecked: Bounded<string>
  denied: Bounded<Denial>
  steps?: number
  tokens: Tokens
  report: string
}

const MAX_LISTED = 30

export function bounded<Item>(items: readonly Item[]): Bounded<Item> {
  return { items: items.slice(0, MAX_LISTED), omitted: Math.max(0, items.length - MAX_LISTED) }
}

export function sumTokens(all: readonly Tokens[]): Tokens {
  const sum = (kind: keyof Tokens) => all.reduce((total, tokens) => total + tokens[kind], 0)
  return { input: sum('input'), cached: sum('cached'), output: sum('output') }
}

/** Whether the cure is a key or another model. */
export function lacksCoder({ status, cause = '' }: Verdict): boolean {
  return (
    status === 'MISSING_KEY' ||
    status === 'UNKNOWN_ROUTE' ||
    (status === 'MODEL_ERROR' && /^(AUTH|QUOTA|INVALID_CRED)/.test(cause))
  )
}

/** A fault or a cancel can leave a run that the result does not describe. */
export function mayHideRun({ status, work }: Outcome): boolean {
  return !work && (status === 'HOST_ERROR' || status === 'CANCELLED')
}

export function passed(result: CommandResult | undefined): boolean {
  return result?.kind === 'exited' && result.exitCode === 0
}
