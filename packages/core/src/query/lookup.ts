import { hasTerms, type Key, type Session, termsOf } from '@agent-sync/bus'
import { type Envelope, SyncError } from '@agent-sync/contract'
import { quoted } from '@agent-sync/contract/internal'
import { USER } from '../model/caller.ts'
import { nameOf } from '../model/names.ts'
import type { Sync } from '../model/sync.ts'
import { isAtHome, othersFilter, ownIds, type Viewer } from '../model/viewer.ts'

export const BINDING: Key<number> = 'binding'

const MAX_CHOICES = 8
const MAX_PEERS = 50
const MAX_TITLE_HITS = 300
/** A shorter text is more likely a word of a title than the start of an id in another project. */
const MIN_FOREIGN_PREFIX = 4
/** A word before the id proper, as in `session-1f3a…`. It tells no session from another. */
const ID_TAG = /^[a-z-]*[g-z][a-z]*[-_]/
const HOW_TO_LIST = 'List the sessions with agent_target, or with "agent-sync sessions --all".'

export interface LookupOptions {
  /** Titles of every project. An id finds its session anywhere. */
  all?: boolean
  /** An id also finds a session that shares nothing. */
  hidden?: boolean
  /** For what cannot be undone, where a word of a title is too loose. */
  idOnly?: boolean
}

/**
 * The session with this id prefix, this file, or these words in its title. A program's name means its latest
 * session here. Only the store is asked: no file is opened.
 */
export function findSession(sync: Sync, viewer: Viewer, text: string, options: LookupOptions = {}): Session {
  const wanted = text.trim()
  if (!wanted) throw new SyncError('unknown-session', `No session was named. ${HOW_TO_LIST}`)
  for (const lookUp of options.idOnly ? [byId] : [byId, byProgram, byFile, byTitle]) {
    const found = lookUp(sync, viewer, wanted, options)
    if (found.length === 1) return found[0]!
    if (found.length > 1)
      throw new SyncError(
        'unknown-session',
        `${quoted(wanted, 80)} matches several sessions. Name one by its id:\n${choices(sync, viewer, found, options)}`,
      )
  }
  const problem = options.idOnly ? 'No session has an id that starts with' : 'No shared session matches'
  throw new SyncError('unknown-session', `${problem} ${quoted(wanted, 80)}. ${HOW_TO_LIST}`)
}

/** Hidden or not. */
export function boundSession({ bus }: Sync, { family: [root] }: Viewer): Session | undefined {
  const id = root && bus.sessions.state(root, BINDING)
  return id === undefined ? undefined : bus.sessions.get(id)
}

/** The bound session as a default target. If it is hidden, no other is quietly put in its place. */
export function boundTarget(sync: Sync, viewer: Viewer): Session | undefined {
  const session = boundSession(sync, viewer)
  if (!session?.hidden) return session
  throw new SyncError(
    'not-shared',
    'The bound session is no longer shared. Name another with fileTarget, or call agent_target with action "unbind".',
  )
}

/** A title can outlive its session's file. Then nothing says that its project is not an excluded one. */
export function isPlaceless({ bus }: Sync, envelope: Envelope): boolean {
  return envelope.kind === 'session' && envelope.cwd === '' && !bus.sessions.find(envelope)?.cwd
}

/** The other agents' sessions here, latest first. */
export function peerSessions(sync: Sync, viewer: Viewer, participants = othersFilter(viewer).participants): Session[] {
  return sync.bus.sessions
    .list({
      projects: viewer.projects,
      participants,
      rootsOnly: true,
      except: notPeers(viewer),
      limit: MAX_PEERS,
    })
    .filter((session) => isAtHome(session, viewer.projects))
}

export function notPeers(viewer: Viewer) {
  return { participant: USER, sessions: ownIds(viewer) }
}

export function choices(sync: Sync, viewer: Viewer, sessions: readonly Session[], { all }: LookupOptions = {}): string {
  const lines = sessions.slice(0, MAX_CHOICES).map((session) => {
    const title = all || isAtHome(session, viewer.projects) ? viewer.events.titleOf(session) : undefined
    return `- ${nameOf(sync, session)} ${title ? quoted(title, 60) : ''}`.trimEnd()
  })
  return [...lines, ...(sessions.length > MAX_CHOICES ? [`- and more. ${HOW_TO_LIST}`] : [])].join('\n')
}

function byId({ bus }: Sync, viewer: Viewer, text: string, options: LookupOptions): Session[] {
  // People and models also write the name that we show: `codex 01a2d759`.
  const [, participant, prefix = text] = /^([\w-]+)[ :]([\w.-]{4,})$/.exec(text) ?? []
  const isLongEnough = (session: Session) => {
    const tag = ID_TAG.exec(session.sessionId)?.[0] ?? ''
    const given = session.sessionId.startsWith(prefix) ? prefix.length - tag.length : prefix.length
    return given >= (isAtHome(session, viewer.projects) && !options.idOnly ? 1 : MIN_FOREIGN_PREFIX)
  }
  const found = ['', 'session-', 'session_']
    .flatMap((tag) => bus.sessions.withIdPrefix(tag + prefix))
    .filter((session) => (participant ?? session.participant) === session.participant && isFindable(session, options))
  const exact = found.filter(({ sessionId }) => sessionId === prefix)
  return exact.length > 0 ? exact : found.filter(isLongEnough)
}

function isFindable({ hidden, dropped, cwd, lastTs }: Session, options: LookupOptions): boolean {
  // An excluded session's notes and live events are only hidden, so there is something left to forget.
  if (dropped) return dropped === 'excluded' && options.idOnly === true
  return options.hidden === true || (!hidden && (cwd !== '' || lastTs !== null))
}

function byProgram(sync: Sync, viewer: Viewer, text: string): Session[] {
  return peerSessions(sync, viewer, [text.toLowerCase().replaceAll(' ', '-')]).slice(0, 1)
}

function byFile({ adapters, bus }: Sync, _viewer: Viewer, path: string, options: LookupOptions): Session[] {
  return adapters.flatMap((adapter) => {
    const { participant, version: parserVersion } = adapter
    const sourceId = adapter.identify(path)
    const cursor = sourceId === undefined ? undefined : bus.cursors.get({ participant, sourceId, parserVersion })
    const sessionId = (cursor?.forward ?? cursor?.tail)?.checkpoint.state.sessionId
    const session = sessionId === undefined ? undefined : bus.sessions.find({ participant, sessionId })
    return session && isFindable(session, options) ? [session] : []
  })
}

function byTitle({ bus }: Sync, viewer: Viewer, text: string, { all }: LookupOptions): Session[] {
  const projects = all ? undefined : viewer.projects
  const exceptSessions = ownIds(viewer)
  const hits = viewer.events.search({
    text,
    kinds: ['session', 'prompt'],
    projects,
    exceptSessions,
    limit: MAX_TITLE_HITS,
  })
  const sessions = [...new Set(hits.map(({ session }) => session))]
    .map((id) => bus.sessions.get(id))
    .filter((session) => session.lastTs !== null && isAtHome(session, projects))
  const titled = sessions.filter((session) => hasTerms(viewer.events.titleOf(session) ?? '', termsOf(text)))
  const roots = titled.filter(({ parent }) => parent === null)
  return roots.length > 0 ? roots : titled
}
