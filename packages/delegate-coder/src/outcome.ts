// The result of one delegation: the tool's value, the source of its text, and the card's data.

export type Status =
  | 'DONE'
  | 'UNVERIFIED'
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

export interface Verdict {
  status: Status
  cause?: string
  need?: string
}

export interface Change {
  /** Relative to the workspace, with forward slashes. */
  path: string
  kind: 'added' | 'modified' | 'deleted'
}

export interface Denial {
  /** The tool, and its file or command. */
  call: string
  by: 'scope' | 'sandbox'
}

export interface Bounded<Item> {
  items: Item[]
  omitted: number
}

export interface FileReport {
  changed: Bounded<Change>
  /** Changed outside the scope while the coder's shell was in use. */
  outside: Bounded<Change>
  /** Changed outside the scope while only the acceptance command ran. */
  byAcceptance: Bounded<Change>
  unchecked: Bounded<string>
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
  durationMs: number
  /** What the lead should do now. */
  next: string
}

export interface Work extends FileReport {
  sessionId: string
  /** The coder stays a child of this session when the lead's is forked. */
  leadSessionId: string
  denied: Bounded<Denial>
  tokens: Tokens
  report: string
}

const MAX_LISTED = 30

export function bounded<Item>(items: readonly Item[]): Bounded<Item> {
  return { items: items.slice(0, MAX_LISTED), omitted: Math.max(0, items.length - MAX_LISTED) }
}

export function passed(result: CommandResult | undefined): boolean {
  return result?.kind === 'exited' && result.exitCode === 0
}
