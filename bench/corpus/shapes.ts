import { claudeCodeSession, codexSession, type SessionOptions, workbuddySession } from '@agent-sync/testkit/sessions'
import type { Habits } from './work.ts'

export const MB = 1_000_000
export const DAY_MS = 86_400_000

export const FORMATS = {
  legacy: { participant: 'codex', open: (options: SessionOptions) => codexSession({ ...options, dialect: 'legacy' }) },
  'code-mode': { participant: 'codex', open: codexSession },
  workbuddy: { participant: 'workbuddy', open: workbuddySession },
  'claude-code': { participant: 'claude-code', open: claudeCodeSession },
}

export type Format = keyof typeof FORMATS

export interface Shape {
  /** The sessions take turns among them. */
  formats: Format[]
  bytes: number
  sessions: number
  /** The size of the first session, which is still at work. */
  largestBytes: number
  projects: number
  days: number
  habits: Habits
  /** For each of these ages in days, one more chat has been at work for that long, and some have slept for as long. */
  chatDays?: number[]
}

const HABITS = { outputBytes: 10_000, proseBytes: 200, callsPerTurn: 12, thinking: 0.6, failures: 0.3 }

const usual: Shape = {
  formats: ['code-mode', 'workbuddy', 'claude-code', 'legacy'],
  bytes: 300 * MB,
  sessions: 200,
  largestBytes: 100 * MB,
  projects: 5,
  days: 90,
  habits: HABITS,
}

export const SHAPES = {
  small: { ...usual, bytes: 2 * MB, sessions: 5, largestBytes: 0.5 * MB, projects: 1, days: 2 },
  usual,
  /** One session of a gigabyte. */
  large: { ...usual, bytes: 1002 * MB, sessions: 5, largestBytes: 1000 * MB },
  /** A million events, with 1,000 sessions in the project and 20,000 elsewhere. */
  year: {
    formats: ['legacy', 'claude-code', 'legacy', 'workbuddy', 'legacy'],
    bytes: 1500 * MB,
    sessions: 21_000,
    largestBytes: 5 * MB,
    projects: 21,
    days: 365,
    habits: { ...HABITS, outputBytes: 150, proseBytes: 60, thinking: 0 },
    chatDays: [60, 180],
  },
} satisfies Record<string, Shape>

export function scaled(shape: Shape, scale: number): Shape {
  const sessions = Math.max(3, Math.round(shape.sessions * scale))
  return { ...shape, sessions, bytes: shape.bytes * scale, largestBytes: shape.largestBytes * scale }
}
