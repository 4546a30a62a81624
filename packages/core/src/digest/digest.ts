import { hears } from '@agent-sync/bus'
import { frame } from '@agent-sync/contract'
import { type Caller, type Viewer, viewerOf } from '../caller.ts'
import type { Sync } from '../sync.ts'
import {
  type DigestCursor,
  debtOf,
  isOverdrawn,
  isRoutineDue,
  movedOn,
  ROUTINE_DEBT_CHARS,
  waitingEvents,
} from './cursor.ts'
import { hasPressingNote, newsFor } from './news.ts'
import { renderNews } from './render.ts'

export type { DigestCursor } from './cursor.ts'

const CURSOR_PREFERENCE = 'digest'

export interface Digest {
  /** Absent when nothing is new. */
  text?: string
  /** Absent when the cursor need not move. */
  cursor?: DigestCursor
}

export interface DigestOptions {
  /** The person has just written, so routine news comes too. */
  atPrompt?: boolean
}

/** What peers did that this session has not been told. It changes nothing. Catch up first. */
export function peekDigest(sync: Sync, caller: Caller, options: DigestOptions = {}): Digest {
  if (!sync.settings.watch) return {}
  const viewer = digestViewer(sync, caller)
  const last = cursorOf(sync, viewer)
  if (last && isOverdrawn(last, sync.now()) && !hasPressingNote(sync, viewer, last)) return {}
  const digest = unseenBy(sync, viewer, options)
  return digest.text ? { ...digest, text: frame(digest.text) } : digest
}

/** Call once the digest has reached the session. */
export function acknowledgeDigest({ bus }: Sync, { participant, sessionId = '' }: Caller, cursor: DigestCursor): void {
  const session = bus.sessions.find({ participant, sessionId })
  if (session) bus.sessions.setPreference(session, CURSOR_PREFERENCE, cursor)
}

/** Both at once, so that hooks which run side by side do not tell the same news twice. */
export function takeDigest(
  sync: Sync,
  caller: Caller,
  options: DigestOptions & { deadline?: number } = {},
): string | undefined {
  return sync.bus.write(() => {
    const { text, cursor } = peekDigest(sync, caller, options)
    if (cursor) acknowledgeDigest(sync, caller, cursor)
    return text
  }, options.deadline)
}

/** Starts the session's digests afresh, for when its context has lost the earlier ones. */
export function resetDigest(sync: Sync, caller: Caller): void {
  const { session } = viewerOf(sync, caller)
  if (session) sync.bus.sessions.setPreference(session, CURSOR_PREFERENCE, undefined)
}

/** The digest without its frame, however much the session has been told already. */
export function unseenBy(sync: Sync, viewer: Viewer, { atPrompt = false }: DigestOptions): Digest {
  const { session, caller, mode } = viewer
  if (!session || session.parent !== null || caller.sessionId === undefined || !hears(mode)) return {}
  const now = sync.now()
  const head = sync.bus.meta.head()
  const last = cursorOf(sync, viewer)
  const withRoutine = !last || atPrompt || isRoutineDue(last, now)
  const isUpToDate = last && head === (withRoutine ? last.routineSeq : last.urgentSeq)
  if (isUpToDate && waitingEvents(last).length === 0) return {}

  const news = newsFor(sync, viewer, { last, head, withRoutine })
  const isRoomy = !last || (atPrompt && debtOf(last, now) < ROUTINE_DEBT_CHARS)
  const text = renderNews(sync, viewer, news.items, { isRoomy, isFirst: !last })
  const cursor = movedOn(last, { now, head, withRoutine, news, chars: text ? frame(text).length : 0 })
  return text ? { text, cursor } : { cursor }
}

function cursorOf({ bus }: Sync, { session }: Viewer): DigestCursor | undefined {
  return session && bus.sessions.preference<DigestCursor>(session, CURSOR_PREFERENCE)
}

/** A call may run in another folder, but the digest is always that of the session's own. */
function digestViewer(sync: Sync, caller: Caller): Viewer {
  const cwd = sync.bus.sessions.find({ participant: caller.participant, sessionId: caller.sessionId ?? '' })?.cwd
  return viewerOf(sync, { ...caller, cwd: cwd || caller.cwd })
}
