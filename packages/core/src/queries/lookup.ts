import { hasTerms, type Session, termsOf } from '@agent-sync/bus'
import { SyncError } from '@agent-sync/contract'
import { USER, type Viewer } from '../caller.ts'
import { isAtHome, nameOf, plain, quoted } from '../naming.ts'
import { othersFilter } from '../peers.ts'
import type { Sync } from '../sync.ts'

export const BINDING_PREFERENCE = 'binding'

const MAX_CHOICES = 8
const MAX_TITLE_HITS = 300
/** A shorter text is more likely a word of a title than the start of an id in another project. */
const MIN_FOREIGN_PREFIX = 4
const HOW_TO_LIST = 'List the sessions with agent_target, or with "agent-sync sessions --all".'

export interface LookupOptions {
  /** Titles of every project. An id finds its session anywhere. */
  all?: boolean
  /** An id also finds a session that shares nothing. */
  hidden?: boolean
  /** For what cannot be undone, where a word of a title is too loose. */
  idOnly?: boolean
}

/** The session with this id prefix, or these words in its title. A program's name means its latest session here. */
export function findSession(sync: Sync, viewer: Viewer, text: string, options: LookupOptions = {}): Session {
  const wanted = text.trim()
  for (const lookUp of !wanted ? [] : options.idOnly ? [byId] : [byId, byProgram, byTitle]) {
    const [first, ...others] = lookUp(sync, viewer, wanted, options)
    if (first && others.length === 0) return first
    if (first)
      throw new SyncError(
        'unknown-session',
        `${quoted(wanted, 80)} matches several sessions. Name one by its id:\n${choices(sync, viewer, [first, ...others], options)}`,
      )
  }
  throw new SyncError('unknown-session', `No shared session matches ${quoted(wanted, 80)}. ${HOW_TO_LIST}`)
}

/** The named session, else the bound one. */
export function targetOf(
  sync: Sync,
  viewer: Viewer,
  text: string | undefined,
  options: LookupOptions = {},
): Session | undefined {
  return text === undefined ? boundSession(sync, viewer) : findSession(sync, viewer, text, options)
}

export function boundSession({ bus }: Sync, { family: [root] }: Viewer): Session | undefined {
  const id = root && bus.sessions.preference<number>(root, BINDING_PREFERENCE)
  const session = id === undefined ? undefined : bus.sessions.get(id)
  return session?.hidden ? undefined : session
}

/** The other agents' sessions here, latest first. */
export function peerSessions(sync: Sync, viewer: Viewer, participants = othersFilter(viewer).participants): Session[] {
  return sync.bus.sessions
    .list({
      projects: viewer.projects,
      participants,
      rootsOnly: true,
      except: notPeers(viewer),
      limit: MAX_CHOICES + 1,
    })
    .filter((session) => isAtHome(session, viewer.projects))
}

export function notPeers({ family }: Viewer) {
  return { participant: USER, sessions: family.map(({ id }) => id) }
}

export function choices(sync: Sync, viewer: Viewer, sessions: readonly Session[], { all }: LookupOptions = {}): string {
  const lines = sessions.slice(0, MAX_CHOICES).map((session) => {
    const title = all || isAtHome(session, viewer.projects) ? sync.bus.events.titleOf(session) : undefined
    return `- ${nameOf(sync, session)} ${title ? quoted(title, 60) : ''}`.trimEnd()
  })
  return [...lines, ...(sessions.length > MAX_CHOICES ? [`- and more. ${HOW_TO_LIST}`] : [])].join('\n')
}

function byId({ bus }: Sync, viewer: Viewer, text: string, { hidden }: LookupOptions): Session[] {
  // People and models also write the name that we show: `codex 01a2d759`.
  const [, participant, prefix = text] = /^([\w-]+)[ :]([\w.-]{4,})$/.exec(text) ?? []
  const found = [...bus.sessions.withIdPrefix(prefix), ...bus.sessions.withIdPrefix(`session-${prefix}`)].filter(
    (session) =>
      (participant ?? session.participant) === session.participant &&
      (hidden ? !session.dropped : !session.hidden && (session.cwd !== '' || session.lastTs !== null)) &&
      (prefix.length >= MIN_FOREIGN_PREFIX || session.sessionId === prefix || isAtHome(session, viewer.projects)),
  )
  const exact = found.filter(({ sessionId }) => sessionId === prefix)
  return exact.length > 0 ? exact : found
}

function byProgram(sync: Sync, viewer: Viewer, text: string): Session[] {
  return peerSessions(sync, viewer, [plain(text, 80).toLowerCase()]).slice(0, 1)
}

function byTitle({ bus }: Sync, viewer: Viewer, text: string, { all }: LookupOptions): Session[] {
  const projects = all ? undefined : viewer.projects
  const exceptSessions = viewer.family.map(({ id }) => id)
  const hits = bus.events.search({
    text,
    kinds: ['session', 'prompt'],
    projects,
    exceptSessions,
    limit: MAX_TITLE_HITS,
  })
  const sessions = [...new Set(hits.map(({ session }) => session))]
    .map(bus.sessions.get)
    .filter(({ lastTs }) => lastTs !== null)
  const titled = sessions.filter((session) => hasTerms(bus.events.titleOf(session) ?? '', termsOf(text)))
  const roots = titled.filter(({ parent }) => parent === null)
  return roots.length > 0 ? roots : titled
}
