import type { Mode } from '@agent-sync/bus'
import { viewerOf } from '../../ingest/register.ts'
import { type Caller, USER } from '../../model/caller.ts'
import type { Sync } from '../../model/sync.ts'
import { binding, type SessionSummary } from '../sessions.ts'
import {
  claimsIn,
  type ContestedFile,
  contestedFiles,
  type LiveClaim,
  type StoppedCall,
  stoppedCalls,
} from './disputes.ts'
import { type Timeline, timeline, type TimelineRequest } from './timeline.ts'

export interface OverviewRequest extends TimelineRequest {
  /** That of the overview which the caller has. */
  revision?: string
}

export interface Overview extends Timeline {
  revision: string
  now: number
  project: string
  /** The project is in the `exclude` setting. */
  excluded: boolean
  chat: {
    mode: Mode
    /** Whom it hears from; null for everybody. */
    participants: string[] | null
    binding: SessionSummary | null
  }
  contested: ContestedFile[]
  claims: LiveClaim[]
  stops: StoppedCall[]
}

/** Claims expire and sessions fall idle with no event to say so. */
const STALE_MS = 5000

/**
 * A project at a glance, for the person at one of its chats. The chat's mode limits what its model is told,
 * not what the person sees, which includes that chat itself. Null when `revision` is still current. Catch up first.
 */
export function overview(sync: Sync, chat: Caller, request: OverviewRequest = {}): Overview | null {
  const { meta } = sync.bus
  const now = sync.now()
  const own = viewerOf(sync, chat)
  const about = { mode: own.mode, participants: own.participants ?? null, binding: binding(sync, own) }
  const revision = JSON.stringify([
    [meta.head(), meta.visibility(), Math.floor(now / STALE_MS)],
    [about.mode, about.participants, about.binding?.sessionId, request.rangeMs, request.filter, request.limit],
  ])
  if (revision === request.revision) return null

  const person = viewerOf(sync, { participant: USER, cwd: chat.cwd })
  const family = chat.sessionId === undefined ? [] : own.family
  return {
    revision,
    now,
    project: person.project.path,
    excluded: sync.isExcluded(chat.cwd),
    chat: about,
    ...timeline(sync, person, request, family),
    contested: contestedFiles(sync, person),
    claims: claimsIn(sync, person, family),
    stops: stoppedCalls(sync, person, family),
  }
}
