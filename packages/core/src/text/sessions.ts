import { hears, type Mode } from '@agent-sync/bus'
import { formatDuration, inline, plural, quoted } from '@agent-sync/contract/internal'
import { activityText } from '../model/activity.ts'
import type { SessionSummary } from '../query/sessions.ts'

/** One line for a model. */
export function renderSession(summary: SessionSummary, nowMs: number, withFolder = false): string {
  const { title, cwd, lastActiveAt, subagents, latest } = summary
  const facts: string[] = [activityText(summary)]
  if (lastActiveAt !== null) facts.push(`active ${formatDuration(nowMs - lastActiveAt)} ago`)
  if (subagents > 0) facts.push(plural(subagents, 'sub-agent'))
  if (!cwd) facts.push('started elsewhere')
  else if (withFolder) facts.push(`in ${inline(cwd, 120)}`)

  const parts = [inline(`${summary.participant} ${summary.shortId}`, 80)]
  if (title) parts.push(quoted(title, 80))
  parts.push(`(${facts.join(', ')})`)
  if (latest) parts.push(`last ${latest.kind}: ${quoted(latest.text, 100)}`)
  return parts.join(' ')
}

const MEANINGS: Record<Mode, string> = {
  both: 'sees other agents and is seen by them',
  read: 'sees other agents and shares nothing',
  write: 'is seen by other agents, is told nothing and is never stopped',
  off: 'sees nothing and shares nothing',
}

export function renderMode({ mode, participants }: { mode: Mode; participants: string[] | null }): string {
  const sources = hears(mode) ? ` Hears from: ${participants?.join(', ') ?? 'every participant'}.` : ''
  return `Mode: ${mode} (${MEANINGS[mode]}).${sources}`
}
