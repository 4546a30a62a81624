// What the card asks the host half. Types only, for both bundles.
import type { Line } from './activity.ts'
import type { Tokens } from './outcome.ts'
import type { CallName, Run } from './store.ts'

export interface RunView extends Pick<Run, 'model' | 'coderId' | 'phase'> {
  elapsedMs: number
}

export interface Activity {
  lines: Line[]
  steps: number
  tokens: Tokens
}

export interface Endpoints {
  /** Null before the run has started, and once it has expired. */
  run(call: CallName): Promise<RunView | null>
  activity(args: { coderId: string; workspace?: string }): Promise<Activity>
}

/** DSH's client cannot parse an error of ours, so a failure travels as a value too. */
export type Reply<Value> = { value: Value } | { error: string }
