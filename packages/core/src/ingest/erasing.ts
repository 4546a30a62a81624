// What is private is hidden at once. Taking it off the disk means reading and rewriting the whole store.
import { statSync } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import type { Key } from '@agent-sync/bus'
import { HOUR_MS } from '@agent-sync/contract/internal'
import type { CatchUpOptions } from '@agent-sync/follower'
import type { Sync } from '../model/sync.ts'
import { excludedEventTest, refreshSettings } from './settings.ts'

const PUT_OFF_SINCE: Key<number> = 'erasingPutOff'
/** After this, even a command that somebody waits for does it. */
const MAX_PUT_OFF_MS = HOUR_MS
/** A store of this size is rewritten in a fraction of a second. */
const SMALL_BYTES = 24 * 1024 * 1024
const QUICK_MS = 300

export function isErasingDue({ bus }: Sync): boolean {
  return bus.privacy.isSweeping() || bus.privacy.isScrubDue()
}

export async function erase(sync: Sync, { deadline = Infinity, signal }: CatchUpOptions): Promise<void> {
  const { privacy, meta } = sync.bus
  while (privacy.sweep(excludedEventTest(sync))) {
    await setImmediate()
    await refreshSettings(sync)
    if (privacy.isSweeping() && (signal?.aborted || Date.now() >= deadline)) return
  }
  privacy.scrubIfDue()
  if (meta.get(PUT_OFF_SINCE) !== undefined) meta.set(PUT_OFF_SINCE, undefined)
}

/** For a caller who waits. A large store is left to the background, unless that never comes. */
export async function eraseIfQuick(sync: Sync, options: CatchUpOptions): Promise<void> {
  if (!isErasingDue(sync)) return
  const { bus, now } = sync
  const since = bus.meta.get(PUT_OFF_SINCE)
  if (since === undefined) bus.meta.set(PUT_OFF_SINCE, now())
  else if (Math.abs(now() - since) > MAX_PUT_OFF_MS && options.deadline === undefined) return erase(sync, options)
  if (statSync(bus.path).size <= SMALL_BYTES) await erase(sync, { ...options, deadline: Date.now() + QUICK_MS })
}
