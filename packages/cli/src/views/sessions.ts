import { oneLine, printable } from '@agent-sync/contract'
import { ago, plural, shortTime } from '@agent-sync/contract/internal'
import { activityText, describeEnvelope, runText, type SessionSummary, type Status } from '@agent-sync/core/internal'
import { paint, type Style } from '../terminal/output.ts'
import { type Cell, dim, headings, table } from '../terminal/table.ts'
import { participantCell } from './events.ts'
import { noteSections } from './notes.ts'

const LINE_CHARS = 180
const STATE_STYLES: Record<SessionSummary['activity'], Style | undefined> = {
  working: 'green',
  idle: undefined,
  failed: 'red',
}

export interface SessionsView {
  nowMs: number
  /** Shows each session's folder. */
  all?: boolean
}

export function sessionsView<Session extends SessionSummary>(
  sessions: readonly Session[],
  { nowMs, all }: SessionsView,
  linesUnder: (session: Session) => string[] = () => [],
): string {
  const header = headings('AGENT', 'SESSION', 'STATE', 'ACTIVE', ...(all ? ['FOLDER'] : []), 'TITLE')
  const rows = sessions.flatMap((session) => {
    const { participant, shortId, activity, lastActiveAt, cwd, title, subagents } = session
    const row: Cell[] = [
      participantCell(participant),
      shortId,
      { text: activityText(session), style: STATE_STYLES[activity] },
      lastActiveAt === null ? '' : ago(lastActiveAt, nowMs),
      ...(all ? [cwd] : []),
      `${title || '(untitled)'}${subagents > 0 ? ` (+${plural(subagents, 'sub-agent')})` : ''}`,
    ]
    const under = linesUnder(session).map((line, index, lines) => `${index < lines.length - 1 ? '├' : '└'} ${line}`)
    return [row, ...under.map((line) => [...header.slice(1).fill(''), dim(oneLine(line, LINE_CHARS))])]
  })
  return table([header, ...rows], { fit: true })
}

/** What it was asked, if the title does not say so, what runs, and what it last said and did. */
function standingLines({ title, request, running, lastWord, latest }: Status['sessions'][number], nowMs: number) {
  const isTold = (text: string) => running.some(({ command }) => text.includes(oneLine(command, 999).slice(0, 80)))
  return [
    request !== null && !(title && request.startsWith(title.replace(/…$/, ''))) && `asked: ${request}`,
    ...running.map((run) => `runs (${runText(run, nowMs)}): ${run.command}`),
    lastWord && `answer: ${lastWord.text}`,
    latest &&
      latest.kind !== 'answer' &&
      latest.kind !== 'prompt' &&
      !isTold(latest.text) &&
      `${latest.kind}: ${latest.text}`,
  ].filter((line) => typeof line === 'string')
}

export function statusView(status: Status, view: SessionsView): string {
  const { project, sessions, more, claims } = status
  const claimRows = claims.map((claim) => [
    participantCell(claim.participant),
    `until ${shortTime(claim.expiresAt)}`,
    describeEnvelope(claim, project),
  ])
  return [
    paint('bold', view.all ? 'All projects' : printable(project)),
    sessions.length > 0
      ? sessionsView(sessions, view, (session) => standingLines(session, view.nowMs))
      : 'No other session has worked here.',
    ...(more ? [paint('dim', `There are older ones: agent-sync sessions${view.all ? ' --all' : ''}`)] : []),
    ...(claims.length > 0 ? [`${paint('bold', 'Claims')}\n${table(claimRows, { fit: true })}`] : []),
    ...noteSections(status),
  ].join('\n\n')
}

export function projectsView(
  projects: readonly { path: string; sessions: number; lastActiveAt: number }[],
  nowMs: number,
): string {
  const rows = projects.map(({ path, sessions, lastActiveAt }) => [String(sessions), ago(lastActiveAt, nowMs), path])
  return table([headings('SESSIONS', 'ACTIVE', 'PROJECT'), ...rows])
}

export function privateView(sessions: readonly { participant: string; shortId: string; mode: string }[]): string {
  const rows = sessions.map(({ participant, shortId, mode }) => [
    participantCell(participant),
    printable(shortId),
    mode,
  ])
  return `\nPrivate:\n${table([headings('AGENT', 'SESSION', 'MODE'), ...rows])}`
}
