export type PlanStatus = 'pending' | 'in_progress' | 'completed'

export interface SessionOptions {
  cwd: string
  /** Defaults to one made from `startMs`, in the program's own form. */
  sessionId?: string
  startMs: number
  /** Makes this a sub-agent of that session. */
  parent?: SessionBuilder
  /** Makes this a fork of that session, as it is now. */
  forkOf?: SessionBuilder
}

export interface EditOptions {
  /** The text that is replaced, and what replaces it. */
  before?: string
  after?: string
  /** The edit is tried and changes nothing. */
  fails?: boolean
  /** A hook stops the edit. */
  denied?: boolean
}

export interface Outcome {
  /** Defaults to 0. */
  exitCode?: number
  output?: string
}

export interface RunOptions extends Outcome {
  durationMs?: number
  cwd?: string
  /** The call returns while the command runs on, until `finish`. */
  background?: boolean
}

/** Writes a session file step by step, as the real program would. Paths may be relative to the session's folder. */
export interface SessionBuilder {
  readonly sessionId: string
  /** Relative to the home folder, as the program names it. */
  readonly path: string
  /** Sets the clock. Each step advances it a little. */
  at(ms: number): this
  /** Starts a turn. */
  prompt(text: string): this
  /** A remark on the way. */
  say(text: string): this
  /** Reasoning, which only a deep read shows. */
  think(text: string): this
  read(path: string, content?: string): this
  edit(path: string, options?: EditOptions): this
  run(command: string, options?: RunOptions): this
  /** Starts a command and leaves it running. */
  start(command: string): this
  /** Ends the command that was last left running. */
  finish(outcome?: Outcome): this
  plan(items: readonly (readonly [text: string, status: PlanStatus])[]): this
  /** Ends the turn with an answer. */
  conclude(text: string): this
  /** Ends the turn as the person's interrupt does. */
  abort(): this
  /** The lines added since the last take. */
  take(): string
}
