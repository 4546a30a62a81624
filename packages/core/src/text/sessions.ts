import { hears, type Mode } from '@agent-sync/bus'
import { ago, inline, plural, quoted } from '@agent-sync/contract/internal'
import { activityText } from '../model/activity.ts'
import type { SessionSummary } from '../query/sessions.ts'
import type { Standing } from '../query/standing.ts'
import { standingLines } from './standing.ts'

const STANDING_CHARS = 120

export const CHOSEN_AS_INTERRUPTED =
  'Several sessions have been at work here. This one was taken because it was just interrupted.'

/** One line for a model. */
export function renderSession(summary: SessionSummary, nowMs: number, withFolder = false): string {
  const { title, cwd, lastActiveAt, subagents, latest } = summary
  const facts: string[] = [activityText(summary)]
  if (lastActiveAt !== null) facts.push(`active ${ago(lastActiveAt, nowMs)}`)
  if (subagents > 0) facts.push(plural(subagents, 'sub-agent'))
  if (!cwd) facts.push('started elsewhere')
  else if (withFolder) facts.push(`in ${inline(cwd, 120)}`)

  const parts = [inline(`${summary.participant} ${summary.shortId}`, 80)]
  if (title) parts.push(quoted(title, 80))
  parts.push(`(${facts.join(', ')})`)
  if (latest) parts.push(`last ${latest.kind}: ${quoted(latest.text, 100)}`)
  return parts.join(' ')
}

/** The same with what it was asked, what runs, and its last word. */
export function renderStanding(session: SessionSummary & Standing, nowMs: number): string {
  const { latest, request, title } = session
  const head = renderSession(
    { ...session, latest: latest?.kind === 'answer' || latest?.kind === 'prompt' ? null : latest },
    nowMs,
  )
  const lines = standingLines({ ...session, request: request === title ? null : request }, nowMs, STANDING_CHARS)
  return [head, ...lines.flat().map(({ text }) => `  ${text}`)].join('\n')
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
