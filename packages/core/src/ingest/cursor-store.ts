import type { Key } from '@agent-sync/bus'
import type { Cursor } from '@agent-sync/contract/internal'
import { type CursorStore, isSeekable, STRETCH_BYTES } from '@agent-sync/follower'
import { hasPid } from '@agent-sync/workspace/processes'
import type { Sync } from '../model/sync.ts'
import { withConclusions } from './conclusions.ts'
import { toEntries } from './entries.ts'
import { mayKeepOutput } from './outputs.ts'
import { settleScripts } from './scripts.ts'

const LEASE: Key<Lease> = 'backfill'
const LEASE_MS = 10_000

interface Lease {
  pid: number
  holder: number
  until: number
}

/** The follower's view of the bus. */
export function createCursorStore(sync: Sync): CursorStore {
  const { bus } = sync
  const holder = Math.random()
  const lease = () => bus.meta.get(LEASE)

  function isHeldByAnother(): boolean {
    const held = lease()
    return held !== undefined && held.holder !== holder && held.until > Date.now() && hasPid(held.pid)
  }

  return {
    keepsOutput: mayKeepOutput,
    get: bus.cursors.get,
    heads: bus.cursors.heads,
    pathsIn: bus.cursors.pathsIn,
    inRotation: bus.cursors.inRotation,

    commit(cursor, envelopes, deadline) {
      const entries = toEntries(sync, withConclusions(envelopes))
      return bus.write(() => {
        const stretch = stretchOf(cursor)
        const isNewStretch = stretch > 0 && stretch > stretchOf(bus.cursors.get(cursor)) && isSeekable(cursor.path)
        if (!bus.commit(cursor, entries)) return false
        if (isNewStretch) bus.checkpoints.add(cursor, stretch)
        settleScripts(sync, envelopes)
        return true
      }, deadline)
    },

    leaseBackfill(deadline) {
      const held = lease()
      if (held?.holder === holder && held.until - Date.now() > LEASE_MS / 2) return true
      if (isHeldByAnother()) return false
      return bus.write(() => {
        if (isHeldByAnother()) return false
        bus.meta.set(LEASE, { pid: process.pid, holder, until: Date.now() + LEASE_MS })
        return true
      }, deadline)
    },

    endBackfill() {
      if (lease()?.holder === holder) bus.meta.set(LEASE, undefined)
    },
  }
}

function stretchOf(cursor: Cursor | undefined): number {
  return Math.floor((cursor?.forward?.checkpoint.offset ?? 0) / STRETCH_BYTES)
}
