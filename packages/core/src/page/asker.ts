import { SyncError } from '@agent-sync/contract'
import type { Check } from '../doctor/check.ts'
import type { Caller } from '../model/caller.ts'
import type { Sync } from '../model/sync.ts'
import type { Viewer } from '../model/viewer.ts'

/** The person who looks at a page. */
export interface Asker {
  sync: Sync
  person: Viewer
  /** The chat that the page lies beside, if a host shows it. */
  chat: Viewer | undefined
  /** What the mount knows of its own health. */
  checks: () => Check[]
}

export function chatOf({ chat }: Asker): Caller {
  if (chat) return chat.caller
  throw new SyncError('bad-argument', 'That needs a chat, and this page lies beside none.')
}
