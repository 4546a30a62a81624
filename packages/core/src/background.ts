import { createWatcher, type Watcher } from '@agent-sync/follower'
import { refreshInbox } from './inbox/inbox.ts'
import { catchUp, catchUpQuickly } from './store/catch-up.ts'
import type { Sync } from './sync.ts'

const FULL_CHECK_MS = 60_000
const LAST_FULL_CHECK = 'lastFullCheck'
const QUICK_BUDGET_MS = 200
/** Changes that come in a burst are read together. */
const SETTLE_MS = 5

export interface BackgroundOptions {
  /** After each look at the files. Another process may have stored something even if this one found nothing. */
  onChange?: () => void
  /** The work goes on after a fault. */
  onError: (where: string, error: unknown) => void
}

export interface Background {
  /** Resolves once all work has stopped, with no timer or watcher left. */
  close(): Promise<void>
}

/** For a long-lived process: follows the live files, reads history, and keeps the inbox fresh. */
export function startBackground(sync: Sync, { onChange, onError }: BackgroundOptions): Background {
  const stop = new AbortController()
  const { signal } = stop
  let watcher: Promise<Watcher> | undefined
  let hasReadHistory = false

  const quick = repeat(
    'follow',
    () => sync.settings.pollMs,
    async () => {
      const { watched } = await catchUpQuickly(sync, { deadline: Date.now() + QUICK_BUDGET_MS })
      onChange?.()
      watcher ??= createWatcher(quick.hurry, (error) => onError('watch', error))
      if (watched) (await watcher).watchOnly(watched)
    },
  )

  const full = repeat(
    'index',
    () => FULL_CHECK_MS,
    async () => {
      // One long-lived process a minute is enough.
      const sinceLastMs = Date.now() - (sync.bus.meta.get<number>(LAST_FULL_CHECK) ?? 0)
      if (hasReadHistory && sinceLastMs >= 0 && sinceLastMs < FULL_CHECK_MS) return
      if (sync.bus.writable) sync.bus.meta.set(LAST_FULL_CHECK, Date.now())
      hasReadHistory = (await catchUp(sync, { signal })).complete
      onChange?.()
    },
  )

  const inbox = repeat(
    'inbox',
    () => sync.settings.pushMs,
    async () => refreshInbox(sync),
  )

  /** Runs `work` now and then again after each pause, never twice at once. */
  function repeat(where: string, pauseMs: () => number, work: () => Promise<void>) {
    let timer: NodeJS.Timeout | undefined = setTimeout(run)
    let running: Promise<void> | undefined
    let isWanted = false

    function run(): void {
      isWanted = false
      running = work()
        .catch((error: unknown) => onError(where, error))
        .finally(() => {
          running = undefined
          if (!signal.aborted) timer = setTimeout(run, isWanted ? SETTLE_MS : pauseMs())
        })
    }

    return {
      hurry: (): void => {
        if (isWanted || signal.aborted) return
        isWanted = true
        if (running) return
        clearTimeout(timer)
        timer = setTimeout(run, SETTLE_MS)
      },
      async finish(): Promise<void> {
        clearTimeout(timer)
        await running
      },
    }
  }

  return {
    async close() {
      stop.abort()
      await Promise.all([quick.finish(), full.finish(), inbox.finish()])
      await (await watcher)?.close()
    },
  }
}
