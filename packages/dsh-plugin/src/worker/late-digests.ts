import { type Caller, type Digest, type Sync, syncMode } from '@agent-sync/core'

/** After this, its "just now" is no longer true. */
const KEPT_MS = 5 * 60_000

/** A digest that took too long would take as long at the next step, and never arrive. So it is kept for that step. */
export function createLateDigests() {
  const kept = new Map<string | undefined, { digest: Digest; terms: string; ts: number }>()
  return {
    keep(sync: Sync, chat: Caller, digest: Digest): void {
      kept.set(chat.sessionId, { digest, terms: termsOf(sync, chat), ts: Date.now() })
    },
    take(sync: Sync, chat: Caller): Digest | undefined {
      const late = kept.get(chat.sessionId)
      kept.delete(chat.sessionId)
      return late && Date.now() - late.ts < KEPT_MS && late.terms === termsOf(sync, chat) ? late.digest : undefined
    },
  }
}

/** All that decides what the chat may be told. */
function termsOf(sync: Sync, chat: Caller): string {
  return JSON.stringify([sync.bus.meta.visibility(), sync.settings, syncMode(sync, chat, {})])
}
