// What the card asks the host half. Types only, for both bundles.
import type { Line } from './activity.ts'
import type { FileSummary, Tokens } from './outcome.ts'
import type { CallName, Run } from './store.ts'
import type { UndoResult } from './undo.ts'

export interface RunView extends Pick<Run, 'id' | 'model' | 'root' | 'coderId' | 'phase'> {
  elapsedMs: number
  /** All of them, once the run has ended. */
  files?: (FileSummary & { undone: boolean })[]
  /** The command lines of what it had left running. */
  ended: string[]
}

export interface Activity {
  lines: Line[]
  steps: number
  tokens: Tokens
}

export interface Usage {
  coder: Tokens
  lead: Tokens
  /** How often the lead has undone a delegation. When it grows, a card's files are out of date. */
  undos: number
}

export interface Choices {
  providers: { id: string; models: string[] }[]
  /** The default, if it is one of them. */
  chosen?: string
}

export interface Endpoints {
  /** Null before the run has started, and once it has expired. */
  run(call: CallName & { id?: string }): Promise<RunView | null>
  activity(args: { coderId: string; workspace?: string }): Promise<Activity>
  usage(args: { sessionId: string }): Promise<Usage>
  patch(args: { id: string; path: string }): Promise<string | null>
  /** `sessionId` is the session that shows the card, whose modes apply. */
  undo(args: { sessionId: string; id: string; paths?: string[] }): Promise<UndoResult>
  redo(args: { sessionId: string; id: string }): Promise<UndoResult>
  choices(args: object): Promise<Choices>
  choose(args: { sessionId: string; route: string }): Promise<null>
}

/** DSH's client cannot parse an error of ours, so a failure travels as a value too. */
export type Reply<Value> = { value: Value } | { error: string }
