import { hears, type Mode, type Session } from '@agent-sync/bus'
import { SyncError } from '@agent-sync/contract'
import { type Caller, identify, PARTICIPANTS_PREFERENCE, type Viewer, viewerOf } from './caller.ts'
import { refreshInbox } from './inbox/inbox.ts'
import { findSession } from './queries/lookup.ts'
import { assertWritable, type Sync } from './sync.ts'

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

const MEANINGS: Record<Mode, string> = {
  both: 'sees other agents and is seen by them',
  read: 'sees other agents and shares nothing',
  write: 'is seen by other agents, is told nothing and is never stopped',
  off: 'sees nothing and shares nothing',
}

/** Shows a session's mode and participants, after changing those that the request names. */
export function syncMode(sync: Sync, caller: Caller, request: ModeRequest): ModeResult {
  const { bus } = sync
  const { mode, participants } = request
  const isChange = mode !== undefined || participants !== undefined
  if (isChange) assertWritable(sync)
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
      if (participants) bus.sessions.setPreference(root, PARTICIPANTS_PREFERENCE, heard)
    })
    refreshInbox(sync)
  }
  return {
    participant: session.participant,
    sessionId: session.sessionId,
    mode: bus.privacy.modeOf(session),
    participants: bus.sessions.preference<string[]>(root, PARTICIPANTS_PREFERENCE) ?? null,
  }
}

export function renderMode({ mode, participants }: Pick<ModeResult, 'mode' | 'participants'>): string {
  const sources = hears(mode) ? ` Hears from: ${participants?.join(', ') ?? 'every participant'}.` : ''
  return `Mode: ${mode} (${MEANINGS[mode]}).${sources}`
}

/** Removes a session with its sub-agents, or all that is older than a time, from the store and the disk, for good. */
export function forget(
  sync: Sync,
  caller: Caller,
  what: { session: string } | { beforeTs: number },
): { events: number; scrubbed: boolean } {
  assertWritable(sync)
  const target =
    'session' in what
      ? { session: findSession(sync, viewerOf(sync, caller), what.session, { hidden: true, idOnly: true }) }
      : { beforeTs: Math.min(what.beforeTs, sync.now()) }
  const result = sync.bus.privacy.forget(target)
  refreshInbox(sync)
  return result
}

/** Refuses a name that no program here has, since a slip would silently leave out everything. */
export function assertParticipants({ adapters, bus }: Sync, names: readonly string[] | undefined): void {
  if (!names?.length) return
  const known = new Set([
    'dsh',
    ...adapters.map(({ participant }) => participant),
    'user',
    ...bus.sessions.participants(),
  ])
  const unknown = names.find((name) => !known.has(name))
  if (unknown !== undefined)
    throw new SyncError(
      'bad-argument',
      `There is no participant ${JSON.stringify(unknown.slice(0, 80))}. Choose from ${[...known].join(', ')}.`,
    )
}

function subjectOf(sync: Sync, viewer: Viewer, { session }: ModeRequest): Session | undefined {
  if (session !== undefined) return findSession(sync, viewer, session, { hidden: true })
  if (viewer.caller.sessionId !== undefined) return viewer.session
  throw new SyncError(
    'bad-argument',
    'A mode belongs to a session, and this call comes from none. Run "agent-sync mode MODE --session ID"; "agent-sync sessions" lists the ids.',
  )
}
