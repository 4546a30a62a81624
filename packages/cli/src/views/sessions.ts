import { printable } from '@agent-sync/contract'
import { formatDuration, formatTime, plural } from '@agent-sync/contract/internal'
import { activityText, describeEnvelope, type SessionSummary, type Status } from '@agent-sync/core/internal'
import { paint, type Style } from '../terminal/output.ts'
import { type Cell, dim, headings, table } from '../terminal/table.ts'
import { participantCell } from './events.ts'

const STATE_STYLES: Record<SessionSummary['activity'], Style | undefined> = {
  working: 'green',
  idle: undefined,
  failed: 'red',
}

export interface SessionsView {
  nowMs: number
  /** Shows each session's folder. */
  all?: boolean
  /** Shows under each title the last thing that the session did. */
  withLatest?: boolean
}

export function sessionsView(sessions: readonly SessionSummary[], { nowMs, all, withLatest }: SessionsView): string {
  const header = headings('AGENT', 'SESSION', 'STATE', 'ACTIVE', ...(all ? ['FOLDER'] : []), 'TITLE')
  const rows = sessions.flatMap((session) => {
    const { participant, shortId, activity, lastActiveAt, cwd, title, subagents, latest } = session
    const row: Cell[] = [
      participantCell(participant),
      shortId,
      { text: activityText(session), style: STATE_STYLES[activity] },
      ago(lastActiveAt, nowMs),
      ...(all ? [cwd] : []),
      `${title || '(untitled)'}${subagents > 0 ? ` (+${plural(subagents, 'sub-agent')})` : ''}`,
    ]
    return withLatest && latest ? [row, [...header.slice(1).fill(''), dim(`└ ${latest.kind}: ${latest.text}`)]] : [row]
  })
  return table([header, ...rows], { fit: true })
}

export function statusView({ project, sessions, more, claims }: Status, view: SessionsView): string {
  const claimRows = claims.map((claim) => [
    participantCell(claim.participant),
    `until ${formatTime(claim.expiresAt).slice(5, 16)}`,
    describeEnvelope(claim, project),
  ])
  return [
    paint('bold', view.all ? 'All projects' : printable(project)),
    sessions.length > 0 ? sessionsView(sessions, { ...view, withLatest: true }) : 'No other session has worked here.',
    ...(more ? [paint('dim', `There are older ones: agent-sync sessions${view.all ? ' --all' : ''}`)] : []),
    ...(claims.length > 0 ? [`${paint('bold', 'Claims')}\n${table(claimRows, { fit: true })}`] : []),
  ].join('\n\n')
}

export function projectsView(
  projects: readonly { path: string; sessions: number; lastActiveAt: number }[],
  nowMs: number,
): string {
  const rows = projects.map(({ path, sessions, lastActiveAt }) => [String(sessions), ago(lastActiveAt, nowMs), path])
  return table([headings('SESSIONS', 'ACTIVE', 'PROJECT'), ...rows])
}

function ago(ts: number | null, nowMs: number): string {
  return ts === null ? '' : `${formatDuration(nowMs - ts)} ago`
}

export function privateView(sessions: readonly { participant: string; shortId: string; mode: string }[]): string {
  const rows = sessions.map(({ participant, shortId, mode }) => [
    participantCell(participant),
    printable(shortId),
    mode,
  ])
  return `\nPrivate:\n${table([headings('AGENT', 'SESSION', 'MODE'), ...rows])}`
}
