import { codeOf } from '@agent-sync/contract'
import type { Sync } from '@agent-sync/core'

const RETRY_MS = 1000
const MAX_WAITING = 10_000
/** Faults that can pass while DSH runs. */
const PASSING = new Set<string | undefined>(['store-busy', 'store-full'])

export interface Outbox {
  /** Resolves once the write is stored, however long that takes. */
  add<Result>(write: (sync: Sync) => Result): Promise<Result>
  /** Stores all that waits, or throws why it cannot. */
  flush(): Promise<Sync>
  stop(): void
}

/** DSH's events exist in no file that we read, so writes wait here, in order, while the store is locked or full. */
export function createOutbox(open: () => Promise<Sync>, onFault: (where: string, error: unknown) => void): Outbox {
  const waiting: { run: (sync: Sync) => void; reject: (error: unknown) => void }[] = []
  let retry: NodeJS.Timeout | undefined

  async function flush(): Promise<Sync> {
    try {
      const sync = await open()
      for (let next; (next = waiting[0]); waiting.shift()) {
        try {
          next.run(sync)
        } catch (error) {
          if (PASSING.has(codeOf(error))) throw error
          next.reject(error)
        }
      }
      return sync
    } catch (error) {
      if (!PASSING.has(codeOf(error))) for (const { reject } of waiting.splice(0)) reject(error)
      else retry ??= setTimeout(tryAgain, RETRY_MS)
      throw error
    }
  }

  function tryAgain(): void {
    retry = undefined
    flush().catch((error: unknown) => onFault('record', error))
  }

  return {
    flush,
    add(write) {
      if (waiting.length >= MAX_WAITING)
        throw new Error(`${MAX_WAITING} events wait for the store, so more are dropped.`)
      return new Promise((resolve, reject) => {
        waiting.push({ run: (sync) => resolve(write(sync)), reject })
        if (!retry) tryAgain()
      })
    },
    stop: () => clearTimeout(retry),
  }
}
