import { type Mode, type Session, shares } from '@agent-sync/bus'
import { SyncError } from '@agent-sync/contract'
import { settleCopies } from '../ingest/looks/copies.ts'
import { viewerOf } from '../ingest/register.ts'
import { type Caller, identify, USER } from '../model/caller.ts'
import { shortId } from '../model/names.ts'
import { assertSettings, assertWritable, type Sync } from '../model/sync.ts'
import { HEARS_FROM, type Viewer } from '../model/viewer.ts'
import { findSession, type LookupOptions } from '../query/lookup.ts'
import { refreshInbox } from '../text/inbox.ts'

export interface ModeRequest {
  mode?: Mode
  /** Whom the session hears from. An empty list means everybody. */
  participants?: readonly string[]
  /** Defaults to the caller's. */
  session?: string
}

export interface ModeResult {
  participant: string
  sessionId: string
  mode: Mode
  /** Null for everybody. */
  participants: string[] | null
}

/** Shows a session's mode and participants, after changing those that the request names. Catch up first. */
export function syncMode(sync: Sync, caller: Caller, request: ModeRequest): ModeResult {
  const { bus } = sync
  const { mode, participants } = request
  const isChange = mode !== undefined || participants !== undefined
  if (isChange) assertWritable(sync)
  // What it did in private has to be read, and so known as private, before it shares again.
  if (mode && shares(mode)) assertSettings(sync)
  assertParticipants(sync, participants)
  const viewer = viewerOf(sync, caller)
  const session = subjectOf(sync, viewer, request)
  // Only where the store cannot be written is a caller's session unknown to it.
  if (!session) return { ...identify(sync, caller), mode: viewer.mode, participants: null }

  const root = bus.sessions.rootOf(session)
  if (isChange) {
    const heard = participants?.length ? [...new Set(participants)] : undefined
    bus.write(() => {
      if (mode) bus.privacy.setMode(session, mode, sync.now())
      if (participants) bus.sessions.setState(root, HEARS_FROM, heard)
    })
    settleCopies(sync)
    refreshInbox(sync)
    bus.privacy.scrubIfDue()
  }
  return {
    participant: session.participant,
    sessionId: session.sessionId,
    mode: bus.privacy.modeOf(session),
    participants: bus.sessions.state(root, HEARS_FROM) ?? null,
  }
}

/** Removes a session with its sub-agents, or all that is older than a time, from the store and the disk, for good. */
export function forget(
  sync: Sync,
  caller: Caller,
  what: { session: string } | { beforeTs: number },
): { events: number; scrubbed: boolean } {
  assertWritable(sync)
  const viewer = viewerOf(sync, caller)
  if ('beforeTs' in what && caller.participant !== USER) throw onlyThePerson("forget other chats' work")
  const target =
    'session' in what
      ? { session: ownSession(sync, viewer, what.session, 'forget another chat', { idOnly: true }) }
      : { beforeTs: Math.min(what.beforeTs, sync.now()) }
  const result = sync.bus.privacy.forget(target)
  settleCopies(sync)
  refreshInbox(sync)
  return result
}

/** Refuses a name that no program here has, since a slip would silently leave out everything. */
export function assertParticipants(sync: Sync, names: readonly string[] | undefined): void {
  if (!names?.length) return
  const programs = [...sync.livePrograms, ...sync.adapters].map(({ participant }) => participant)
  const known = new Set([...programs, USER, ...sync.bus.sessions.participants()])
  const unknown = names.find((name) => !known.has(name))
  if (unknown !== undefined)
    throw new SyncError(
      'bad-argument',
      `There is no participant ${JSON.stringify(unknown.slice(0, 80))}. Choose from ${[...known].join(', ')}.`,
    )
}

function subjectOf(sync: Sync, viewer: Viewer, { session }: ModeRequest): Session | undefined {
  if (session !== undefined) return ownSession(sync, viewer, session, "see or set another chat's mode")
  if (viewer.caller.sessionId !== undefined) return viewer.session
  const advice =
    viewer.caller.participant === USER
      ? 'Run "agent-sync mode MODE --session ID"; "agent-sync sessions --all" lists the ids.'
      : 'Tell the user to open a message with "Don\'t sync this chat", which needs no tool.'
  throw new SyncError('bad-argument', `A mode belongs to a session, and this call comes from none. ${advice}`)
}

/** The person may name any session. A chat may name only itself or one of its sub-agents. */
function ownSession(sync: Sync, viewer: Viewer, name: string, action: string, options?: LookupOptions): Session {
  const session = findSession(sync, viewer, name, { ...options, hidden: true })
  const own = viewer.session ? sync.bus.sessions.withSubagents(viewer.session) : []
  if (viewer.caller.participant === USER || own.some(({ id }) => id === session.id)) return session
  throw onlyThePerson(action)
}

function onlyThePerson(action: string): SyncError {
  return new SyncError('not-shared', `Only the user can ${action}. Nothing was changed.`)
}

/** The chats that share nothing, by id and mode alone. Only the person is told. */
export function privateSessions(sync: Sync, caller: Caller) {
  if (caller.participant !== USER) return []
  return sync.bus.privacy.privateSessions().map(({ session: { participant, sessionId }, mode }) => ({
    participant,
    sessionId,
    shortId: shortId(sync, sessionId),
    mode,
  }))
}
