export type { EditOptions, Outcome, PlanStatus, RunOptions, SessionBuilder, SessionOptions } from './builder.ts'
