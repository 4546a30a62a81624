export type { EditOptions, Outcome, PlanStatus, RunOptions, SessionBuilder, SessionOptions } from './builder.ts'
export { codexSession, type CodexSessionOptions } from './codex.ts'
export { workbuddySession, type WorkbuddySessionOptions } from './workbuddy.ts'
export { claudeCodeSession } from './claude-code.ts'
