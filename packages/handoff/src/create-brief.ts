import { type Envelope, type EnvelopeOf, type Kind, lastTime, oneLine } from '@agent-sync/contract'
import { type Activity, activityIn, type LastTurn, lastTurnOf } from './activity.ts'
import type { Brief, BriefInput, SubagentWork, Unfinished } from './brief.ts'
import { executionsOf, keyCommandsOf } from './commands.ts'
import { conversationOf } from './conversation.ts'
import { standingFailures } from './failures.ts'
import { filesOf } from './files.ts'
import { stillRunning } from './running.ts'

const MAX_TITLE_CHARS = 80

export function createBrief({ envelopes, subagents = [], nowMs, worktree, branch, statFile }: BriefInput): Brief {
  const sessions = ofKind(envelopes, 'session')
  const children = subagents.filter((own) => own.length > 0).map((own) => createBrief({ envelopes: own, nowMs }))
  const turn = lastTurnOf(envelopes)
  // A session that waits for its sub-agent writes nothing itself.
  const isWaiting = turn.state === 'open' && children.some((child) => child.activity === 'working')
  const activity = isWaiting ? 'working' : activityIn(turn, nowMs)

  const { plan, ...conversation } = conversationOf(envelopes)
  const open = plan.filter(({ status }) => status !== 'completed')
  const edits = ofKind(envelopes, 'edit')
  const executions = executionsOf(envelopes)
  const shellWrites = executions.flatMap(({ effects }) => effects.writes)
  const { failedEdits, ...files } = filesOf(edits, shellWrites, statFile)
  const firstRequest = conversation.userMessages[0] ?? conversation.delegatedTasks[0] ?? ''

  return {
    participant: envelopes[0]?.participant ?? '',
    sessionId: envelopes[0]?.sessionId ?? '',
    title: titleOf(sessions) ?? oneLine(firstRequest, MAX_TITLE_CHARS),
    cwd: (sessions.find(({ cwd }) => cwd) ?? envelopes.find(({ cwd }) => cwd))?.cwd ?? '',
    worktree: worktree ?? null,
    branch: branch ?? sessions.findLast((session) => session.branch)?.branch ?? null,
    parentSessionId: sessions.find((session) => session.parentSessionId)?.parentSessionId ?? null,
    forkedFrom: sessions.find((session) => session.forkedFrom)?.forkedFrom ?? null,
    activity,
    lastActiveAt: turn.at || (envelopes[0] ? lastTime(envelopes[0]) : null),
    createdAt: nowMs,
    ...conversation,
    notes: ofKind(envelopes, 'note').map(({ text }) => text),
    ...files,
    commands: executions.map(({ command, envelope }) => ({ command, exitCode: envelope.exitCode ?? null })),
    keyCommands: keyCommandsOf(executions),
    openPlanItems: open.map(({ text }) => text),
    completedPlanItems: plan.filter(({ status }) => status === 'completed').map(({ text }) => text),
    unfinished: [
      ...brokenTurn(turn, activity),
      ...stillRunning(envelopes, executions, { nowMs, lastActiveAt: turn.at, isWorking: activity === 'working' }),
      ...open.map(({ text, status }) => ({ kind: 'plan-item' as const, text, inProgress: status === 'in_progress' })),
      ...standingFailures(executions, edits.findLast(({ status }) => status === 'done')?.ts),
      ...failedEdits,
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

function brokenTurn({ state, at, reason }: LastTurn, activity: Activity): Unfinished[] {
  if (state === 'aborted' || state === 'failed') return [{ kind: 'turn', ending: state, at, ...(reason && { reason }) }]
  return state === 'open' && activity !== 'working' ? [{ kind: 'turn', ending: 'cut-off', at }] : []
}

function workOf(brief: Brief): SubagentWork {
  const { sessionId, title, activity, filesChanged, filesPossiblyChanged, commands, unfinished } = brief
  const task = brief.delegatedTasks[0] ?? brief.userMessages[0] ?? null
  const conclusion = brief.conclusion?.text ?? null
  return { sessionId, title, activity, task, conclusion, filesChanged, filesPossiblyChanged, commands, unfinished }
}
