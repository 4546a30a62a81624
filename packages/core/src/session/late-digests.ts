// A digest that took too long would take as long at the next step, and never arrive. So it is kept for that step.
import type { Caller } from '../model/caller.ts'
import type { Sync } from '../model/sync.ts'
import { readViewer } from '../model/viewer.ts'
import type { Digest } from '../text/digest.ts'

/** After this, its "just now" is no longer true. */
const KEPT_MS = 5 * 60_000

const kept = new Map<string | undefined, { digest: Digest; stamp: string; ts: number }>()

export function keepLateDigest(sync: Sync, chat: Caller, digest: Digest): void {
  kept.set(chat.sessionId, { digest, stamp: stampOf(sync, chat), ts: sync.now() })
}

export function takeLateDigest(sync: Sync, chat: Caller): Digest | undefined {
  const late = kept.get(chat.sessionId)
  kept.delete(chat.sessionId)
  return late && sync.now() - late.ts < KEPT_MS && late.stamp === stampOf(sync, chat) ? late.digest : undefined
}

/** All that decides what the chat may be told. */
function stampOf(sync: Sync, chat: Caller): string {
  const { mode, participants } = readViewer(sync, chat)
  return JSON.stringify([sync.folder, sync.bus.meta.visibility(), sync.settings, mode, participants])
}
