import { frame } from '@agent-sync/contract'
import { viewerOf } from '../ingest/register.ts'
import type { Caller } from '../model/caller.ts'
import type { Sync } from '../model/sync.ts'
import type { Viewer } from '../model/viewer.ts'
import { acknowledgeDigest, cursorOf, isOverdrawn } from '../news/cursor.ts'
import { hasPressingNote } from '../news/news.ts'
import { type Digest, type DigestOptions, unseenBy } from '../text/digest.ts'

/** What peers did that this session has not been told. It changes nothing. Catch up first. */
export function peekDigest(sync: Sync, caller: Caller, options: DigestOptions = {}): Digest {
  if (!sync.settings.watch || sync.settingsFault) return {}
  const viewer = digestViewer(sync, caller)
  const last = cursorOf(sync, viewer)
  if (last && isOverdrawn(last, sync.now()) && !hasPressingNote(sync, viewer, last)) return {}
  const digest = unseenBy(sync, viewer, options)
  return digest.text ? { ...digest, text: frame(digest.text) } : digest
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

/** A call may run in another folder, but the digest is always that of the session's own. */
function digestViewer(sync: Sync, caller: Caller): Viewer {
  const cwd = sync.bus.sessions.find({ participant: caller.participant, sessionId: caller.sessionId ?? '' })?.cwd
  return viewerOf(sync, { ...caller, cwd: cwd || caller.cwd })
}
