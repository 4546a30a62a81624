import { isSpentScript, type Session } from '@agent-sync/bus'
import { type Kind, oneLine, SyncError } from '@agent-sync/contract'
import { formatDuration, plural } from '@agent-sync/contract/internal'
import type { Activity } from '@agent-sync/handoff'
import { assertHears, type Caller, sessionOf, type Viewer, viewerOf } from '../caller.ts'
import { isAtHome, plain, quoted, shortId } from '../naming.ts'
import { activityAt, othersFilter } from '../peers.ts'
import { assertWritable, type Sync } from '../sync.ts'
import { describe } from './describe.ts'
import { BINDING_PREFERENCE, boundSession, findSession, notPeers } from './lookup.ts'

export interface SessionSummary {
  participant: string
  sessionId: string
  shortId: string
  /** Empty for a visitor from another project, as is `cwd`. */
  title: string
  cwd: string
  branch: string | null
  activity: Activity
  lastActiveAt: number | null
  subagents: number
  /** The last thing that it or a sub-agent did. */
  latest: { kind: Kind; text: string } | null
}

export interface SessionList {
  sessions: SessionSummary[]
  /** There are older ones. */
  more: boolean
}

const DOINGS: Kind[] = ['prompt', 'answer', 'command', 'edit', 'read', 'tool', 'note', 'claim']

/** Other sessions, latest first, with their sub-agents folded in. */
export function listSessions(
  sync: Sync,
  caller: Caller,
  options: { all?: boolean; participants?: readonly string[]; sinceTs?: number; limit: number },
): SessionList {
  const viewer = viewerOf(sync, caller)
  assertHears(viewer)
  const { all, participants = othersFilter(viewer).participants, sinceTs, limit } = options
  const projects = all ? undefined : viewer.projects
  const sessions = sync.bus.sessions.list({
    projects,
    participants,
    sinceTs,
    rootsOnly: true,
    except: notPeers(viewer),
    limit: limit + 1,
  })
  return {
    sessions: sessions.slice(0, limit).map((session) => summarise(sync, session, projects)),
    more: sessions.length > limit,
  }
}

/** With `projects`, shows of a visitor only what it did there. */
function summarise(sync: Sync, session: Session, projects?: readonly number[]): SessionSummary {
  const { bus } = sync
  const isHome = isAtHome(session, projects)
  const cwd = isHome ? session.cwd : ''
  const family = bus.sessions.withSubagents(session).filter(({ hidden }) => !hidden)
  const subagents = family.slice(1)
  const last = bus.events.search({
    sessions: family.map(({ id }) => id),
    projects,
    kinds: DOINGS,
    accept: (envelope) => !isSpentScript(envelope),
    limit: 1,
  })[0]?.envelope
  const waitsForSubagent = subagents.some(
    (subagent) =>
      (subagent.lastTs ?? 0) > (session.lastTs ?? 0) && activityAt(sync, subagent, sync.now()) === 'working',
  )
  return {
    participant: session.participant,
    sessionId: session.sessionId,
    shortId: shortId(sync, session.sessionId),
    title: isHome ? oneLine(bus.events.titleOf(session) ?? '', 120) : '',
    cwd,
    branch: isHome ? session.branch : null,
    activity: waitsForSubagent ? 'working' : activityAt(sync, session, sync.now()),
    lastActiveAt: last ? Math.max(session.lastTs ?? 0, last.ts) : session.lastTs,
    subagents: subagents.length,
    latest: last ? { kind: last.kind, text: oneLine(describe(last, cwd), 160) } : null,
  }
}

/** Makes a session the default target of the caller's other operations. With none, ends the binding. */
export function bind(
  sync: Sync,
  caller: Caller,
  session: string | undefined,
  options: { all?: boolean } = {},
): SessionSummary | null {
  assertWritable(sync)
  const viewer = viewerOf(sync, caller)
  if (session !== undefined) assertHears(viewer)
  const target = session === undefined ? undefined : findSession(sync, viewer, session, options)
  const root = sync.bus.sessions.rootOf(sessionOf(sync, caller))
  if (target?.id === root.id) throw new SyncError('bad-argument', 'That is this session. Name another one to bind.')
  sync.bus.sessions.setPreference(root, BINDING_PREFERENCE, target?.id)
  return target ? summarise(sync, target) : null
}

/** Null too while the bound session is hidden. */
export function binding(sync: Sync, viewer: Viewer): SessionSummary | null {
  const session = boundSession(sync, viewer)
  return session && !session.hidden ? summarise(sync, session) : null
}

/** One line for a model. */
export function renderSession(summary: SessionSummary, nowMs: number, withFolder = false): string {
  const { title, cwd, lastActiveAt, subagents, latest } = summary
  const facts: string[] = [summary.activity]
  if (lastActiveAt !== null) facts.push(`active ${formatDuration(nowMs - lastActiveAt)} ago`)
  if (subagents > 0) facts.push(plural(subagents, 'sub-agent'))
  if (!cwd) facts.push('started elsewhere')
  else if (withFolder) facts.push(`in ${plain(cwd, 120)}`)

  const parts = [plain(`${summary.participant} ${summary.shortId}`, 80)]
  if (title) parts.push(quoted(title, 80))
  parts.push(`(${facts.join(', ')})`)
  if (latest) parts.push(`last ${latest.kind}: ${quoted(latest.text, 100)}`)
  return parts.join(' ')
}
