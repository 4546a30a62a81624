import { isSpentScript, kindsThatAre, type Session } from '@agent-sync/bus'
import { type Envelope, oneLine, SyncError } from '@agent-sync/contract'
import type { Kind } from '@agent-sync/contract/internal'
import { sessionOf, viewerOf } from '../ingest/register.ts'
import type { Caller } from '../model/caller.ts'
import { activityOfFamily, type SessionActivity } from '../model/activity.ts'
import { assertWritable, type Sync } from '../model/sync.ts'
import { assertHears, isAtHome, othersFilter, type Viewer } from '../model/viewer.ts'
import { describe } from './describe.ts'
import { type Author, toAuthor } from './hits.ts'
import { BINDING, boundSession, findSession, notPeers } from './lookup.ts'

export interface SessionSummary extends Author, SessionActivity {
  /** Empty for a visitor from another project. */
  cwd: string
  branch: string | null
  lastActiveAt: number | null
  subagents: number
  /** The last thing that it said or did, or that a sub-agent did. */
  latest: { kind: Kind; text: string } | null
}

export interface SessionList {
  sessions: SessionSummary[]
  /** There are older ones. */
  more: boolean
}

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
    sessions: sessions.slice(0, limit).map((session) => summarise(sync, viewer, session, projects)),
    more: sessions.length > limit,
  }
}

/** With `projects`, shows of a visitor only what it did there. */
function summarise(sync: Sync, viewer: Viewer, session: Session, projects?: readonly number[]): SessionSummary {
  const { bus } = sync
  const isHome = isAtHome(session, projects)
  const cwd = isHome ? session.cwd : ''
  const family = bus.sessions.withSubagents(session).filter(({ hidden }) => !hidden)
  const subagents = family.slice(1)
  const last = viewer.events.search({
    sessions: family.map(({ id }) => id),
    projects,
    kinds: kindsThatAre('action'),
    accept: (envelope) => !isSpentScript(envelope) && !isAside(envelope, session),
    limit: 1,
  })[0]?.envelope
  const state = activityOfFamily(sync, session)
  return {
    ...toAuthor(sync, viewer, session, projects),
    cwd,
    branch: isHome ? session.branch : null,
    ...state,
    lastActiveAt: last ? Math.max(session.lastTs ?? 0, last.ts) : session.lastTs,
    subagents: subagents.length,
    latest: last
      ? {
          kind: last.kind,
          text: oneLine(describe(last, cwd, state.activity === 'working' ? undefined : 'no end recorded'), 160),
        }
      : null,
  }
}

/** A machine's prompt, or what a session and its sub-agents say to each other. */
function isAside(envelope: Envelope, { sessionId }: Session): boolean {
  if (envelope.kind === 'prompt' && envelope.automatic) return true
  return (envelope.kind === 'prompt' || envelope.kind === 'answer') && envelope.sessionId !== sessionId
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
  sync.bus.sessions.setState(root, BINDING, target?.id)
  return target ? summarise(sync, viewer, target) : null
}

/** Null too while the bound session is hidden. */
export function binding(sync: Sync, viewer: Viewer): SessionSummary | null {
  const session = boundSession(sync, viewer)
  return session && !session.hidden ? summarise(sync, viewer, session) : null
}
