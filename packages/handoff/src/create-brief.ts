import { type Envelope, type EnvelopeOf, lastTime, oneLine } from '@agent-sync/contract'
import type { Kind } from '@agent-sync/contract/internal'
import { activityOf, type SessionActivity } from '@agent-sync/ledger'
import { simplified } from './activity.ts'
import type { Brief, BriefInput, SubagentWork, Unfinished } from './brief.ts'
import { branchAfter, type Execution, executionsOf, keyCommandsOf } from './commands.ts'
import { conversationOf } from './conversation.ts'
import { standingFailures } from './failures.ts'
import { filesOf } from './files.ts'
import { stillRunning } from './running.ts'

const MAX_TITLE_CHARS = 80
const ACTIVITY_EVENTS = 2000

export function createBrief(input: BriefInput): Brief {
  const { envelopes, subagents = [], nowMs, worktree, branch, processes, statFile } = input
  const sessions = ofKind(envelopes, 'session')
  const children = subagents
    .filter((own) => own.length > 0)
    .map((own) => createBrief({ envelopes: own, nowMs, processes }))
  const state = activityOf(envelopes.slice(-ACTIVITY_EVENTS), nowMs, processes)
  // A session that waits for its sub-agent writes nothing itself.
  if (state.activity === 'unknown' && children.some((child) => child.activity === 'working')) state.activity = 'working'
  const activity = simplified(state)

  const { plan, ...conversation } = conversationOf(envelopes)
  const open = plan.filter(({ status }) => status !== 'completed')
  const executions = executionsOf(envelopes)
  const shellWrites = executions.flatMap(({ effects }) => effects.writes)
  const { failedEdits, ...files } = filesOf(envelopes, shellWrites, statFile)
  const move = sessions.filter(({ moved }) => moved).sort((a, b) => b.ts - a.ts)[0]
  const cwd = (move ?? sessions.find(({ cwd }) => cwd) ?? envelopes.find(({ cwd }) => cwd))?.cwd ?? ''
  const firstRequest = conversation.userMessages[0] ?? conversation.delegatedTasks[0] ?? ''

  return {
    participant: envelopes[0]?.participant ?? '',
    sessionId: envelopes[0]?.sessionId ?? '',
    title: titleOf(sessions) ?? oneLine(firstRequest, MAX_TITLE_CHARS),
    cwd,
    worktree: worktree ?? null,
    branch: branch ?? branchOf(move ?? sessions.findLast((session) => session.branch), executions, cwd) ?? null,
    parentSessionId: sessions.find((session) => session.parentSessionId)?.parentSessionId ?? null,
    forkedFrom: sessions.find((session) => session.forkedFrom)?.forkedFrom ?? null,
    activity,
    lastActiveAt: state.lastSignAt || (envelopes[0] ? lastTime(envelopes[0]) : null),
    createdAt: nowMs,
    ...conversation,
    notes: ofKind(envelopes, 'note').flatMap(({ text, resolvedAt }) => (resolvedAt ? [] : text)),
    ...files,
    commands: executions.map(({ command, envelope }) => ({ command, exitCode: envelope.exitCode ?? null })),
    keyCommands: keyCommandsOf(executions),
    openPlanItems: open.map(({ text }) => text),
    completedPlanItems: plan.filter(({ status }) => status === 'completed').map(({ text }) => text),
    unfinished: [
      ...brokenTurn(state),
      ...stillRunning(envelopes, executions, {
        nowMs,
        lastActiveAt: state.lastSignAt,
        isWorking: activity === 'working',
        processes,
      }),
      ...open.map(({ text, status }) => ({ kind: 'plan-item' as const, text, inProgress: status === 'in_progress' })),
      ...standingFailures(executions, files.fileChanges.at(-1)?.changedAt),
      // One that failed before the latest request was given up or done another way.
      ...failedEdits.filter(({ at }) => at >= (conversation.requests.findLast(({ via }) => !via)?.at ?? 0)),
    ],
    subagents: children.map(workOf),
  }
}

function ofKind<K extends Kind>(envelopes: readonly Envelope[], kind: K): EnvelopeOf<K>[] {
  return envelopes.filter((envelope): envelope is EnvelopeOf<K> => envelope.kind === kind)
}

function titleOf(sessions: readonly EnvelopeOf<'session'>[]): string | undefined {
  const titled = sessions.filter(({ title }) => title)
  return (titled.findLast(({ renamed }) => renamed) ?? titled.at(-1))?.title
}

function branchOf(recorded: EnvelopeOf<'session'> | undefined, executions: readonly Execution[], cwd: string) {
  const last = executions.findLast(
    (execution) => execution.envelope.ts > (recorded?.ts ?? 0) && branchAfter(execution, cwd),
  )
  return last ? branchAfter(last, cwd) : recorded?.branch
}

const ENDINGS = { interrupted: 'aborted', failed: 'failed', unknown: 'cut-off' } as const

function brokenTurn({ activity, lastSignAt, reason }: SessionActivity): Unfinished[] {
  if (activity === 'working' || activity === 'idle') return []
  return [{ kind: 'turn', ending: ENDINGS[activity], at: lastSignAt, ...(reason && { reason }) }]
}

function workOf(brief: Brief): SubagentWork {
  const { sessionId, title, activity, filesChanged, filesPossiblyChanged, commands, unfinished } = brief
  const task = brief.delegatedTasks[0] ?? brief.userMessages[0] ?? null
  const conclusion = brief.conclusion?.text ?? null
  return { sessionId, title, activity, task, conclusion, filesChanged, filesPossiblyChanged, commands, unfinished }
}
