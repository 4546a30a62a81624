import { frame } from '@agent-sync/contract'
import { viewerOf } from '../ingest/register.ts'
import { type Caller, namedSession } from '../model/caller.ts'
import type { Sync } from '../model/sync.ts'
import type { Viewer } from '../model/viewer.ts'
import { acknowledgeDigest, cursorOf, isOverdrawn, storedCursor } from '../news/cursor.ts'
import { hasPressingNote } from '../news/news.ts'
import { unreadNotes } from '../news/notes.ts'
import { type Digest, type DigestOptions, unseenBy } from '../text/digest.ts'
import { renderNotes } from '../text/notes.ts'

/** Codex cuts what a hook says at about 10,000 bytes. */
const MAX_STEP_BYTES = 9000

/** The session's unread notes, and what peers did that it has not been told. It changes nothing. Catch up first. */
export function peekDigest(sync: Sync, caller: Caller, options: DigestOptions = {}): Digest {
  return withNotes(sync, caller, peekNews(sync, caller, options), options)
}

/** The digest without the notes. */
export function peekNews(sync: Sync, caller: Caller, options: DigestOptions = {}): Digest {
  if (!sync.settings.watch || sync.settingsFault) return {}
  const viewer = digestViewer(sync, caller)
  const last = cursorOf(sync, viewer)
  if (last && isOverdrawn(last, sync.now()) && !hasPressingNote(sync, viewer, last)) return {}
  const digest = unseenBy(sync, viewer, options)
  return digest.text ? { ...digest, text: frame(digest.text) } : digest
}

/** Notes come first and wait for no budget. News that has no room beside them comes at the next step. */
export function withNotes(sync: Sync, caller: Caller, news: Digest, { atPrompt }: DigestOptions = {}): Digest {
  if (!sync.settings.watch) return news
  const viewer = digestViewer(sync, caller)
  const notes = renderNotes(sync, viewer, unreadNotes(sync, viewer, { isAlone: atPrompt }))
  if (!notes) return news
  const text = [frame(notes.text), news.text].filter(Boolean).join('\n')
  if (Buffer.byteLength(text) <= MAX_STEP_BYTES) return { text, cursor: { ...news.cursor, notes: notes.ids } }
  return { text: frame(notes.text), cursor: { notes: notes.ids } }
}

/** Both at once, so that hooks which run side by side do not tell the same news twice. */
export function takeDigest(
  sync: Sync,
  caller: Caller,
  options: DigestOptions & { deadline?: number } = {},
): string | undefined {
  const finish = draftDigest(sync, caller, options)
  return sync.bus.write(() => {
    const { text, cursor } = finish()
    if (cursor) acknowledgeDigest(sync, caller, cursor)
    return text
  }, options.deadline)
}

/**
 * Works the news out with no lock. Call the result as the only writer: it adds the notes, and drops the news if
 * another hook has told it meanwhile or anything was hidden. What is left of it then comes at the next step.
 */
export function draftDigest(sync: Sync, caller: Caller, options: DigestOptions = {}): () => Digest {
  const viewer = digestViewer(sync, caller)
  const stamp = () => JSON.stringify([storedCursor(sync, viewer), sync.bus.meta.visibility()])
  const before = stamp()
  const news = peekNews(sync, caller, options)
  return () => withNotes(sync, caller, stamp() === before ? news : {}, options)
}

/** A call may run in another folder, but the digest is always that of the session's own. */
export function digestViewer(sync: Sync, caller: Caller): Viewer {
  const cwd = namedSession(sync, caller)?.cwd
  return viewerOf(sync, { ...caller, cwd: cwd || caller.cwd })
}
