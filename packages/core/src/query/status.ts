import { hears, type Mode } from '@agent-sync/bus'
import type { EnvelopeOf } from '@agent-sync/contract'
import { viewerOf } from '../ingest/register.ts'
import type { Caller } from '../model/caller.ts'
import { liveClaims } from '../model/claims.ts'
import { processesOf } from '../model/processes.ts'
import type { Sync } from '../model/sync.ts'
import { type OpenNote, openNotes } from './notes.ts'
import { type StoppedCall, stoppedCalls } from './overview/disputes.ts'
import { binding, listSessions, type SessionList, type SessionSummary } from './sessions.ts'
import { type Standing, standingOf } from './standing.ts'

export interface Status extends SessionList {
  sessions: (SessionSummary & Standing)[]
  project: string
  /** The project is in the `exclude` setting. */
  excluded: boolean
  mode: Mode
  binding: SessionSummary | null
  claims: EnvelopeOf<'claim'>[]
  notes: OpenNote[]
  /** How many more are open. */
  moreNotes: number
  /** The calls that the gate has stopped here today, newest first. */
  stopped: StoppedCall[]
}

const MAX_NOTES = 20

export function status(sync: Sync, caller: Caller, options: { all?: boolean; limit: number }): Status {
  const viewer = viewerOf(sync, caller)
  const about = { project: viewer.project.path, excluded: sync.isExcluded(caller.cwd), mode: viewer.mode }
  if (!hears(viewer.mode))
    return { ...about, binding: null, sessions: [], more: false, claims: [], notes: [], moreNotes: 0, stopped: [] }
  const scope = { projects: options.all ? undefined : viewer.projects, processes: processesOf(sync) }
  const { sessions: summaries, more } = listSessions(sync, caller, options)
  const sessions = summaries.map((summary) => ({
    ...summary,
    ...standingOf(sync, viewer, sync.bus.sessions.find(summary)!, scope),
  }))
  const claims = liveClaims(sync, { projects: scope.projects }).map(({ envelope }) => envelope)
  const notes = openNotes(sync, viewer, { all: options.all, limit: MAX_NOTES })
  const midnight = new Date(sync.now()).setHours(0, 0, 0, 0)
  const projects = scope.projects ?? sync.bus.projects.active(midnight).map(({ id }) => id)
  const stopped = stoppedCalls(sync, { ...viewer, projects }).filter(({ ts }) => ts >= midnight)
  return { ...about, binding: binding(sync, viewer), sessions, more, claims, ...notes, stopped }
}

/** The projects that have sessions, latest first. For the person, who may see them all. */
export function listProjects({ bus }: Sync): { path: string; sessions: number; lastActiveAt: number }[] {
  return bus.projects
    .active(-Infinity)
    .filter(({ sessions }) => sessions > 0)
    .map(({ path, sessions, lastTs }) => ({ path, sessions, lastActiveAt: lastTs }))
}
