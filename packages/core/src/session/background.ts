import type { Key } from '@agent-sync/bus'
import { createWatcher, type Watcher } from '@agent-sync/follower'
import { catchUp, catchUpQuickly } from '../ingest/catch-up.ts'
import { refreshSettings } from '../ingest/settings.ts'
import type { Sync } from '../model/sync.ts'
import { refreshInbox } from '../text/inbox.ts'
import { repeat } from './repeat.ts'

/** Beyond 5,000 files the checks of all of them come less often, so that idling never costs more. */
const FULL_CHECK_MS = { atLeast: 60_000, perFile: 12 }
const LAST_FULL_CHECK: Key<number> = 'lastFullCheck'
const QUICK_BUDGET_MS = 200
const OTHER_FILES = 20

export interface BackgroundOptions {
  /** After each check of the files. Another process may have stored something even if this one found nothing. */
  onChange?: () => void
  /** Follows the files even if the `watch` setting is off, for a command that the person has asked to do so. */
  alwaysWatch?: boolean
  /** Leaves history alone for this long, as while a host boots. */
  historyDelayMs?: number
  /** The same for the inbox. */
  inboxDelayMs?: number
  /** The work goes on after a fault. One that lasts is reported once. */
  onError: (where: string, error: unknown) => void
}

export interface Background {
  /** Resolves once all work has stopped, with no timer or watcher left. */
  close(): Promise<void>
}

/** For a long-lived process: follows the live files, reads history, and keeps the inbox fresh. */
export function startBackground(sync: Sync, options: BackgroundOptions): Background {
  const { onChange, onError, alwaysWatch, historyDelayMs, inboxDelayMs } = options
  const stop = new AbortController()
  const { signal } = stop
  const isWatching = () => alwaysWatch || sync.settings.watch
  const fullCheckMs = () => Math.max(FULL_CHECK_MS.atLeast, FULL_CHECK_MS.perFile * fileCount)
  let fileCount = 0
  let watcher: Watcher | undefined
  let hasReadHistory = false

  async function followLiveFiles(): Promise<void> {
    if (isWatching()) {
      const { watched } = await catchUpQuickly(sync, { deadline: Date.now() + QUICK_BUDGET_MS, others: OTHER_FILES })
      watcher ??= await createWatcher(live.runSoon, (error) => onError('watch', error))
      if (watched) watcher.watchOnly(watched)
    } else {
      watcher?.watchOnly([])
      sync.disk.forget()
      await refreshSettings(sync)
    }
    onChange?.()
  }

  /** Of all the long-lived processes, one at a time is enough. */
  async function checkAllFiles(): Promise<void> {
    fileCount = sync.bus.cursors.count()
    const sinceLastMs = Date.now() - (sync.bus.meta.get(LAST_FULL_CHECK) ?? 0)
    const isFresh = hasReadHistory && sinceLastMs >= 0 && sinceLastMs < fullCheckMs()
    if (isFresh || !isWatching()) return
    if (sync.bus.writable) sync.bus.meta.set(LAST_FULL_CHECK, Date.now())
    hasReadHistory = (await catchUp(sync, { signal })).complete
    onChange?.()
  }

  const start = (where: string, work: () => Promise<void>, pauseMs: () => number, delayMs = 0) =>
    repeat({ work, pauseMs, delayMs, signal, onError: (error) => onError(where, error) })
  const live = start('follow', followLiveFiles, () => sync.settings.pollMs)
  const all = start('index', checkAllFiles, fullCheckMs, historyDelayMs)
  const writeInbox = async () => refreshInbox(sync)
  const inbox = start('inbox', writeInbox, () => sync.settings.pushMs, inboxDelayMs)

  return {
    async close() {
      stop.abort()
      await Promise.all([live.finish(), all.finish(), inbox.finish()])
      await watcher?.close()
    },
  }
}
