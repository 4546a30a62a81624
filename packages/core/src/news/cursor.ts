// Where a session stands in the news, and how much more of it the session may be told.
import type { Key } from '@agent-sync/bus'
import { MINUTE_MS } from '@agent-sync/contract/internal'
import { viewerOf } from '../ingest/register.ts'
import { type Caller, namedSession } from '../model/caller.ts'
import type { Sync } from '../model/sync.ts'
import { readViewer, type Viewer } from '../model/viewer.ts'
import { markNotes } from './notes.ts'

export interface NewsCursor {
  /** Urgent news has been told up to this sequence number, at this time. */
  urgentSeq: number
  urgentAt: number
  routineSeq: number
  routineAt: number
  /** Token bucket: when the digest budget is full again. */
  paidAt: number
  /** The files reported as changed in the last minute, and when. */
  told: Record<string, number>
  /** Those of them that changed again and wait for the minute to pass, each with the number of the event. */
  held: Record<string, number>
}

/** Plain data, to be handed back to `acknowledgeDigest`. `notes` are the ids of those in the digest. */
export type DigestCursor = Partial<NewsCursor> & { notes?: string[] }

export type Waiting = Pick<NewsCursor, 'told' | 'held'>

/** What one digest did. */
interface DigestResult {
  now: number
  head: number
  withRoutine: boolean
  news: Waiting & { hasRoutine: boolean }
  chars: number
}

const CURSOR: Key<NewsCursor> = 'digest'

// The bucket refills by 18,000 characters an hour. With the largest debt and one digest, no hour adds more than 24,000.
const MS_PER_CHAR = 200
const MAX_DEBT_CHARS = 4800
/** Routine news waits above this debt, which keeps the rest for urgent news. */
export const ROUTINE_DEBT_CHARS = 1200

/** The events that the next digest has to look at again. */
export function waitingEvents({ held }: NewsCursor): number[] {
  return Object.values(held)
}

export function debtOf({ paidAt }: NewsCursor, now: number): number {
  return Math.max(0, paidAt - now) / MS_PER_CHAR
}

/** In a flood, even urgent news gathers for up to four minutes, and then comes in one digest. */
export function isOverdrawn(cursor: NewsCursor, now: number): boolean {
  return debtOf(cursor, now) > MAX_DEBT_CHARS
}

export function isRoutineDue(cursor: NewsCursor, now: number): boolean {
  return now - cursor.routineAt >= MINUTE_MS && debtOf(cursor, now) < ROUTINE_DEBT_CHARS
}

export function movedOn(
  last: NewsCursor | undefined,
  { now, head, withRoutine, news, chars }: DigestResult,
): NewsCursor {
  return {
    urgentSeq: head,
    urgentAt: now,
    routineSeq: last && !withRoutine ? last.routineSeq : head,
    routineAt: news.hasRoutine ? now : (last?.routineAt ?? 0),
    paidAt: Math.max(last?.paidAt ?? 0, now) + chars * MS_PER_CHAR,
    told: news.told,
    held: news.held,
  }
}

/** Call once the digest has reached the session. */
export function acknowledgeDigest(sync: Sync, caller: Caller, { notes, ...cursor }: DigestCursor): void {
  const { sessions } = sync.bus
  const session = namedSession(sync, caller)
  if (!session) return
  if (cursor.urgentSeq !== undefined) sessions.setState(session, CURSOR, cursor as NewsCursor)
  if (notes) markNotes(sync, readViewer(sync, { ...caller, cwd: session.cwd || caller.cwd }), notes, 'handed')
}

/** Starts the session's digests afresh, for when its context has lost the earlier ones. */
export function resetDigest(sync: Sync, caller: Caller): void {
  const { session } = viewerOf(sync, caller)
  if (session) sync.bus.sessions.setState(session, CURSOR, undefined)
}

export function storedCursor({ bus }: Sync, { session }: Viewer): NewsCursor | undefined {
  return session && bus.sessions.state(session, CURSOR)
}

/** One that was saved by a clock that has stepped back since loses its times. */
export function cursorOf(sync: Sync, viewer: Viewer): NewsCursor | undefined {
  const { now } = sync
  const cursor = storedCursor(sync, viewer)
  if (!cursor || cursor.urgentAt <= now() + MINUTE_MS) return cursor
  return { ...cursor, urgentAt: now(), routineAt: 0, paidAt: 0, told: {} }
}
