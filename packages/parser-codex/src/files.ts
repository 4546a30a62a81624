import { join } from 'node:path'
import { fileName } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'
import { DAY_MS, formatTime } from '@agent-sync/contract/internal'

const TITLE_FILE = 'session_index.jsonl'
/** `rollout-<time>-<thread id>`, and after a revert `_<rollout id>`. */
const ROLLOUT_FILE = /^rollout-(?:\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-)?(.+?)(?:_([\da-f-]{36}))?\.jsonl(?:\.zst)?$/

export function codexHome({ home, env }: Machine): string {
  return env.CODEX_HOME || join(home, '.codex')
}

export function roots(machine: Machine): string[] {
  return ['sessions', 'archived_sessions'].map((folder) => join(codexHome(machine), folder))
}

export function titleFiles(machine: Machine): string[] {
  return [join(codexHome(machine), TITLE_FILE)]
}

/** Folders are named by Codex's local date, which may be a day off ours. */
export function liveFolders(machine: Machine, nowMs: number): string[] {
  const dates = [nowMs, nowMs - DAY_MS, nowMs + DAY_MS].map((ms) => formatTime(ms).slice(0, 10))
  return dates.map((date) => join(codexHome(machine), 'sessions', ...date.split('-')))
}

/** A rollout's id, by which a revert names it. A thread's first rollout has the thread's id. */
export function identify(path: string): string | undefined {
  const name = fileName(path)
  if (name === TITLE_FILE) return name
  const [, threadId, rolloutId] = ROLLOUT_FILE.exec(name) ?? []
  return rolloutId ?? threadId
}

/** The thread that a file's name gives, and whether a revert began the file. */
export function describeFile(path: string): { sessionId?: string; reverted?: true } {
  const [, sessionId, rolloutId] = ROLLOUT_FILE.exec(fileName(path)) ?? []
  return rolloutId ? { sessionId, reverted: true } : { sessionId }
}
