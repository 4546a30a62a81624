import { isSpentScript, kindsThatAre, type StoredEvent } from '@agent-sync/bus'
import { type Envelope, SyncError } from '@agent-sync/contract'
import { quoted } from '@agent-sync/contract/internal'
import { viewerOf } from '../ingest/register.ts'
import type { Caller } from '../model/caller.ts'
import type { Sync } from '../model/sync.ts'
import { assertHears, type Viewer } from '../model/viewer.ts'
import { writeOut } from './describe.ts'
import { type Hit, hitId, toAuthor } from './hits.ts'
import { findSession } from './lookup.ts'

export interface ConversationRequest {
  /** Not needed with `around`. */
  session?: string
  /** The id of a hit, or of an envelope. */
  around?: string
  sinceTs?: number
  /** How many events: round that one, else from `sinceTs` on, else the last. */
  limit?: number
}

export interface Conversation {
  /** In order. Each `text` is whole, and as written. */
  events: Hit[]
  /** The id of the one that `around` named. */
  anchor?: string
  hasEarlier: boolean
  hasLater: boolean
}

const AROUND_EVENTS = 21
/** Room for the rows that are left out below. */
const SPARE_ROWS = 50

/** What one session said and did, in order. */
export function conversation(sync: Sync, caller: Caller, request: ConversationRequest): Conversation {
  const viewer = viewerOf(sync, caller)
  assertHears(viewer)
  const { sessions } = sync.bus
  const named = request.session === undefined ? undefined : findSession(sync, viewer, request.session)
  const anchor = request.around === undefined ? undefined : findEvent(sync, viewer, request.around)
  const session = anchor ? sessions.get(anchor.session) : named
  if (!session) throw new SyncError('bad-argument', 'Name a session, or the id of a hit to read around.')
  if (named && sessions.rootOf(named).id !== sessions.rootOf(session).id)
    throw new SyncError('bad-argument', `That hit is in another session, ${session.sessionId}. Give its id alone.`)

  const { sinceTs, limit = anchor ? AROUND_EVENTS : Infinity } = request
  const rows = limit === Infinity ? -1 : 2 * limit + SPARE_ROWS
  const isFromStart = !anchor && sinceTs !== undefined
  const centre = anchor?.id ?? (isFromStart ? 0 : Number.MAX_SAFE_INTEGER)
  const kinds = [...kindsThatAre('listed'), 'summary', 'turn', ...(anchor ? [anchor.envelope.kind] : [])] as const
  const all = viewer.events
    .around(session, centre, { before: rows, after: rows }, { kinds, sinceTs })
    .filter(({ id, envelope }) => id === anchor?.id || isPartOfConversation(envelope))

  const middle = all.findIndex(({ id }) => id === anchor?.id) - Math.floor(limit / 2)
  const start = Math.max(0, Math.min(anchor ? middle : isFromStart ? 0 : Infinity, all.length - limit))
  const author = toAuthor(sync, viewer, session)
  const events = all.slice(start, start + limit).map(({ id, envelope }) => {
    const { ts, kind } = envelope
    return { id: hitId(id), ...author, ts, kind, text: writeOut(envelope, session.cwd), envelope }
  })
  return { events, anchor: anchor && hitId(anchor.id), hasEarlier: start > 0, hasLater: start + limit < all.length }
}

function isPartOfConversation(envelope: Envelope): boolean {
  if (envelope.kind === 'turn') return envelope.phase !== 'started' && envelope.phase !== 'completed'
  return envelope.kind !== 'session' && !isSpentScript(envelope)
}

function findEvent({ bus }: Sync, viewer: Viewer, text: string): StoredEvent {
  const id = text.trim().replace(/^#/, '')
  const [participant = '', sessionId] = id.split(':')
  const row =
    sessionId === undefined
      ? /^[\da-z]{1,11}$/.test(id) && Number.parseInt(id, 36)
      : bus.events.find({ id, participant, sessionId })?.id
  const [event] = row ? viewer.events.byIds([row]) : []
  if (event) return event
  throw new SyncError('bad-argument', `No shared event has the id ${quoted(text, 80)}. Give the id of a search's hit.`)
}
