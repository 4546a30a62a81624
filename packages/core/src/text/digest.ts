import { hears } from '@agent-sync/bus'
import { frame } from '@agent-sync/contract'
import type { Sync } from '../model/sync.ts'
import type { Viewer } from '../model/viewer.ts'
import {
  cursorOf,
  debtOf,
  type DigestCursor,
  isRoutineDue,
  movedOn,
  ROUTINE_DEBT_CHARS,
  waitingEvents,
} from '../news/cursor.ts'
import { newsFor } from '../news/news.ts'
import { renderNews } from './digest-layout.ts'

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
  const text = renderNews(sync, viewer, news.items, { isRoomy, isFirst: !last, isPartial: news.isPartial })
  const cursor = movedOn(last, { now, head, withRoutine, news, chars: text ? frame(text).length : 0 })
  return text ? { text, cursor } : { cursor }
}
