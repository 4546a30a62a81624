import { claudeCodeSession, codexSession, type SessionOptions, workbuddySession } from '@agent-sync/testkit/sessions'
import type { Habits } from './work.ts'

export const MB = 1_000_000

export const FORMATS = {
  legacy: { participant: 'codex', open: (options: SessionOptions) => codexSession({ ...options, dialect: 'legacy' }) },
  'code-mode': { participant: 'codex', open: codexSession },
  workbuddy: { participant: 'workbuddy', open: workbuddySession },
  'claude-code': { participant: 'claude-code', open: claudeCodeSession },
}

export type Format = keyof typeof FORMATS

export interface Shape {
  format: Format
  seed: number
  bytes: number
  sessions: number
  /** The size of the first session, which is still at work. */
  largestBytes: number
  projects: number
  days: number
  habits: Habits
}

const USUAL = { seed: 1, bytes: 300 * MB, sessions: 200, largestBytes: 100 * MB, projects: 5, days: 90 }
const HABITS = { proseBytes: 200, callsPerTurn: 12, thinking: 0.6, failures: 0.3 }

/** Each format repeats an output a different number of times, so each has its own size for about 100,000 records. */
const codeMode: Shape = { ...USUAL, format: 'code-mode', habits: { ...HABITS, outputBytes: 10_000 } }
const legacy: Shape = { ...USUAL, format: 'legacy', habits: { ...HABITS, outputBytes: 17_000 } }
const workbuddy: Shape = { ...USUAL, format: 'workbuddy', habits: { ...HABITS, outputBytes: 3400 } }

export const SHAPES = {
  legacy,
  'code-mode': codeMode,
  workbuddy,
  'claude-code': { ...USUAL, format: 'claude-code', habits: { ...HABITS, outputBytes: 6000 } },
  /** Short outputs, long messages and many failures: far more to keep for each byte. */
  talkative: {
    ...codeMode,
    seed: 2,
    sessions: 600,
    habits: { outputBytes: 2500, proseBytes: 500, callsPerTurn: 5, thinking: 0.9, failures: 0.6 },
  },
  small: { ...codeMode, bytes: 2 * MB, sessions: 5, largestBytes: 0.5 * MB, projects: 1, days: 2 },
  tenfold: { ...codeMode, bytes: 3000 * MB, sessions: 2000, largestBytes: 1000 * MB, days: 900 },
  /** 20,000 files that hold a million events. */
  crowded: {
    ...legacy,
    bytes: 1500 * MB,
    sessions: 20_000,
    largestBytes: 5 * MB,
    projects: 20,
    days: 365,
    habits: { ...HABITS, outputBytes: 150, proseBytes: 60, thinking: 0 },
  },
} satisfies Record<string, Shape>

export function scaled(shape: Shape, scale: number): Shape {
  const sessions = Math.max(3, Math.round(shape.sessions * scale))
  return { ...shape, sessions, bytes: shape.bytes * scale, largestBytes: shape.largestBytes * scale }
}
