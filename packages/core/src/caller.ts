import { hears, type Mode, type Project, type Session, shares } from '@agent-sync/bus'
import { seal, SyncError } from '@agent-sync/contract'
import { LIVE_SOURCE, type SessionRef } from '@agent-sync/contract/internal'
import { hashText } from '@agent-sync/contract/parser'
import { toEntries } from './store/entries.ts'
import type { Sync } from './sync.ts'

export const USER = 'user'

/** Who asks. */
export interface Caller {
  /** `user` for the person at a terminal. */
  participant: string
  /** Absent for the person, and for a program that does not say which of its sessions calls. */
  sessionId?: string
  cwd: string
  /** For a sub-agent. */
  parentSessionId?: string
  forkedFrom?: string
  /** The mode to start in, if this is a new session with no parent. */
  startMode?: Mode
}

/** A caller as the store knows it. */
export interface Viewer {
  caller: Caller
  session: Session | undefined
  /** The root session, then its sub-agents. */
  family: Session[]
  mode: Mode
  /** Whom it hears from; absent for everybody. */
  participants: string[] | undefined
  project: Project
  /** The stored projects that it sees unasked. */
  projects: number[]
}

export const PARTICIPANTS_PREFERENCE = 'participants'

/** A caller with no session has one for each project, which holds its notes and claims. */
export function identify(sync: Sync, { participant, sessionId, cwd }: Caller): SessionRef {
  return { participant, sessionId: sessionId ?? `${participant}-${hashText(sync.disk.projectOf(cwd).key)}` }
}

/** The caller's session, which is stored now if it is new. */
export function sessionOf(sync: Sync, caller: Caller): Session {
  const { bus } = sync
  const ref = identify(sync, caller)
  const { cwd, parentSessionId, forkedFrom, startMode = 'both' } = caller
  const known = bus.sessions.find(ref)
  const lacksParent = parentSessionId !== undefined && known?.parent === null
  const lacksOrigin = forkedFrom !== undefined && known?.forkOf === null
  if (known && (known.dropped || (known.cwd && !lacksParent && !lacksOrigin))) return known

  const envelope = seal(
    { kind: 'session', key: 'caller', ts: sync.now(), parentSessionId, forkedFrom },
    { ...ref, sourceId: LIVE_SOURCE, cwd },
  )
  const entries = toEntries(sync, [envelope])
  return bus.write(() => {
    const session = bus.sessions.ensure(ref)
    const isNewRoot = !session.cwd && !parentSessionId && !forkedFrom && bus.privacy.history(session).length === 0
    if (isNewRoot && startMode !== 'both') bus.privacy.setMode(session, startMode, 0)
    bus.append(entries)
    return bus.sessions.get(session.id)
  })
}

export function viewerOf(sync: Sync, caller: Caller): Viewer {
  const { bus } = sync
  const isStorable = caller.sessionId !== undefined && !sync.unwritable
  const session = isStorable ? sessionOf(sync, caller) : bus.sessions.find(identify(sync, caller))
  const root = session && bus.sessions.rootOf(session)
  const project = sync.disk.projectOf(caller.cwd)
  return {
    caller,
    session,
    family: root ? bus.sessions.withSubagents(root) : [],
    mode: session ? bus.privacy.modeOf(session) : (caller.startMode ?? 'both'),
    participants: root && bus.sessions.preference<string[]>(root, PARTICIPANTS_PREFERENCE),
    project,
    projects: sync.isExcluded(caller.cwd) ? [] : [...scopeOf(sync, project), ...lastWorkedIn(sync, project, root)],
  }
}

/** The stored projects that count as this one. Without git, that is a folder with those under it. */
export function scopeOf({ bus, disk }: Sync, project: Project): number[] {
  const own = bus.projects.find(project.key)
  const ownId = own ? [own.id] : []
  if (project.git || disk.isBroad(project.key)) return ownId
  const relatives = [...bus.projects.plainBelow(project.key), ...bus.projects.plainAbove(project.key)]
  return [...ownId, ...relatives.filter(({ key }) => !disk.isBroad(key)).map(({ id }) => id)]
}

/** A chat in a scratch folder belongs with the project that it last worked in. */
function lastWorkedIn(sync: Sync, project: Project, root: Session | undefined): number[] {
  if (project.git || !root) return []
  const last = sync.bus.projects.visitedBy(root.id).find(({ id }) => id !== root.project)
  return last ? scopeOf(sync, last) : []
}

export function assertHears({ mode }: Viewer): void {
  if (!hears(mode))
    throw new SyncError(
      'not-shared',
      `This session is in mode "${mode}", so it is told nothing about other agents. If the user wants that changed, switch to "both" or "read" with sync_mode.`,
    )
}

export function assertShares(sync: Sync, { mode, caller, session }: Viewer): void {
  if (sync.isExcluded(caller.cwd))
    throw new SyncError('not-shared', 'This project is in the "exclude" setting, so nothing of it is stored.')
  if (session?.dropped)
    throw new SyncError('not-shared', `This session is ${session.dropped}, so nothing of it is stored.`)
  if (!shares(mode))
    throw new SyncError(
      'not-shared',
      `This session is in mode "${mode}", so it shares nothing. If the user wants that changed, switch to "both" or "write" with sync_mode.`,
    )
}
