import { setTimeout } from 'node:timers/promises'
import type { Sync } from '../model/sync.ts'
import { catchUpQuickly } from './catch-up.ts'

/** Whether another process has stored anything is one row to read. */
const TICK_MS = 250
/** Files and processes cost more, so they are looked at less often the longer the wait has lasted. */
const FILES_MS = { atLeast: 1000, atMost: 5000, share: 0.1 }
const CATCH_UP_MS = 500

export interface PollOptions {
  timeoutMs: number
  signal?: AbortSignal | undefined
}

/** Calls `check` whenever something may have changed, until it gives a value. Undefined on a time-out. */
export async function poll<Value>(
  sync: Sync,
  check: () => Value | undefined,
  { timeoutMs, signal }: PollOptions,
): Promise<Value | undefined> {
  const startedAt = performance.now()
  const elapsedMs = () => performance.now() - startedAt
  let [seenHead, filesDueMs] = [-1, 0]
  for (;;) {
    const isLast = elapsedMs() >= timeoutMs
    const areFilesDue = isLast || elapsedMs() >= filesDueMs
    if (areFilesDue) {
      await catchUpQuickly(sync, { deadline: Date.now() + CATCH_UP_MS })
      filesDueMs = elapsedMs() + Math.min(Math.max(elapsedMs() * FILES_MS.share, FILES_MS.atLeast), FILES_MS.atMost)
    }
    signal?.throwIfAborted()
    const head = sync.bus.meta.head()
    const value = areFilesDue || head !== seenHead ? check() : undefined
    if (value !== undefined || isLast) return value
    seenHead = head
    await setTimeout(Math.max(0, Math.min(TICK_MS, timeoutMs - elapsedMs())), undefined, { signal })
  }
}
