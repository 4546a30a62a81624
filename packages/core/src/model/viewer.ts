import {
  type EventFilter,
  type Events,
  hears,
  type Key,
  type Mode,
  type Project,
  type Session,
  shares,
} from '@agent-sync/bus'
import { SyncError } from '@agent-sync/contract'
import { type Caller, identify, USER } from './caller.ts'
import type { Sync } from './sync.ts'

export const HEARS_FROM: Key<string[]> = 'participants'

/** A caller as the store knows it. */
export interface Viewer {
  caller: Caller
  session: Session | undefined
  /** The root session, then its sub-agents. */
  family: Session[]
  mode: Mode
  /** Whom it hears from; absent for everybody. */
  participants: string[] | undefined
  /** The person also sees what is held back from models. */
  events: Events
  project: Project
  /** The stored projects that it sees unasked. */
  projects: number[]
}

/** Stores nothing, so it needs no lock. */
export function readViewer(sync: Sync, caller: Caller): Viewer {
  const { bus } = sync
  const session = bus.sessions.find(identify(sync, caller))
  const root = session && bus.sessions.rootOf(session)
  const project = sync.disk.projectOf(caller.cwd)
  return {
    caller,
    session,
    family: root ? bus.sessions.withSubagents(root) : [],
    mode: session ? bus.privacy.modeOf(session) : (caller.startMode ?? 'both'),
    participants: root && bus.sessions.state(root, HEARS_FROM),
    events: caller.participant === USER ? bus.allEvents : bus.events,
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

/** The row numbers of the viewer's own family. */
export function ownIds({ family }: Viewer): number[] {
  return family.map(({ id }) => id)
}

/** Leaves out the viewer's own family, and programs that it does not hear from. The person is always heard. */
export function othersFilter(viewer: Viewer): EventFilter {
  const { participants } = viewer
  return { exceptSessions: ownIds(viewer), participants: participants && [...participants, USER] }
}

/** Whether the session started in one of these projects. Of a visitor, only its work there may be shown. */
export function isAtHome({ project }: Session, projects: readonly number[] | undefined): boolean {
  return projects === undefined || (project !== null && projects.includes(project))
}
