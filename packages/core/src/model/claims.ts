import type { EventFilter, StoredEvent } from '@agent-sync/bus'
import { CLAIM_MARK, MARKED_MS } from './marks.ts'
import type { Sync } from './sync.ts'

/** Claims that are neither released nor expired. */
export function liveClaims(sync: Sync, filter: EventFilter): StoredEvent<'claim'>[] {
  const now = sync.now()
  return sync.bus.events
    .marked({ marks: [CLAIM_MARK] }, { ...filter, kinds: ['claim'], sinceTs: now - MARKED_MS })
    .filter(({ envelope }) => envelope.endedAt === undefined && now < envelope.expiresAt)
}
