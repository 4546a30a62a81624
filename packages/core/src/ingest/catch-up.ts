import type { Key } from '@agent-sync/bus'
import { codeOf } from '@agent-sync/contract'
import { DAY_MS } from '@agent-sync/contract/internal'
import { type CatchUp, type CatchUpOptions, type Following, type LiveOptions, skim } from '@agent-sync/follower'
import type { Sync } from '../model/sync.ts'
import { settleConclusions } from './conclusions.ts'
import { createCursorStore } from './cursor-store.ts'
import { erase, eraseIfQuick } from './erasing.ts'
import { settleCopies } from './looks/copies.ts'
import { readFiles, readLiveFiles, type Scope } from './passes.ts'
import { refreshSettings } from './settings.ts'

export interface Freshness extends CatchUp {
  /** Why answers may be behind. Absent when they are not. */
  behind?: string
}

const PRUNED_DAY: Key<number> = 'prunedDay'
const SOON_MS = 3000
const LIVE_FILES_MS = 500

const STILL_INDEXING = 'Some history is still being indexed, so this may be incomplete.'
const READ_ONLY = 'The data folder cannot be written from here, so this may be behind.'
const BUSY = 'The store is locked by another process, so this may be behind.'

export interface ReadingOptions extends Omit<CatchUpOptions, 'onFullPass'> {
  /** From `scopeOfRequest`. Of old files, only those that bear on it need be checked. */
  scope?: Scope | undefined
  /** Somebody waits for an answer, so a large store is not erased now. A deadline says the same. */
  isAwaited?: boolean
}

/** Reads what is new in the session files, and does the store's upkeep. */
export function catchUp(sync: Sync, { scope, isAwaited, ...options }: ReadingOptions = {}): Promise<Freshness> {
  return follow(sync, async (following) => {
    const result = await readFiles(sync, following, options, scope)
    // Reading history can take minutes, and `exclude` may have changed meanwhile.
    await refreshSettings(sync)
    if (result.complete) {
      settleConclusions(sync, { sinceTs: 0 })
      sync.bus.privacy.eraseHeldTurns()
    }
    pruneIfDue(sync)
    await (isAwaited || options.deadline !== undefined ? eraseIfQuick : erase)(sync, options)
    return result
  })
}

/** For a caller who waits: a few seconds of `catchUp`. If history is left, the live files are brought up to date anyway. */
export async function catchUpSoon(sync: Sync, scope?: Scope): Promise<Freshness> {
  const freshness = await catchUp(sync, { deadline: Date.now() + SOON_MS, scope })
  if (!freshness.complete) await catchUpQuickly(sync, { deadline: Date.now() + LIVE_FILES_MS })
  return freshness
}

/** Reads what is new in the files that are in use, and never waits for history. For the gate and the digest. */
export function catchUpQuickly(sync: Sync, options: LiveOptions = {}): Promise<Freshness & { watched?: string[] }> {
  return follow(sync, async (following) => {
    const result = await readLiveFiles(sync, following, options)
    settleConclusions(sync, { sinceTs: sync.now() - sync.settings.recentWindowMs, deadline: options.deadline })
    return result
  })
}

/** Reads just enough to know the sessions whose file names hold this id. */
export function catchUpOnSession(sync: Sync, idPrefix: string): Promise<Freshness> {
  return follow(sync, (following) => skim(following, (path) => path.includes(idPrefix)))
}

/** The same for the files that have been written since then. */
export function catchUpOnFilesSince(sync: Sync, ts: number): Promise<Freshness> {
  return follow(sync, (following) => skim(following, (_path, modifiedMs) => modifiedMs >= ts))
}

function pruneIfDue({ bus, now }: Sync): void {
  const day = Math.floor(now() / DAY_MS)
  if (bus.meta.get(PRUNED_DAY) === day) return
  bus.prune(now())
  bus.meta.set(PRUNED_DAY, day)
}

/** Every catch-up goes through here. They differ only in the files that they read. */
async function follow(sync: Sync, read: (following: Following) => Promise<CatchUp>): Promise<Freshness> {
  await refreshSettings(sync)
  sync.disk.forget()
  if (!sync.bus.writable) return { complete: false, problems: [], behind: READ_ONLY }
  const adapters = sync.adapters.filter(({ participant }) => sync.settings.participants.includes(participant))
  try {
    sync.bus.privacy.correctClock()
    const result = await read({ adapters, machine: sync.machine, store: createCursorStore(sync), now: sync.now })
    settleCopies(sync)
    if (sync.unwritable) return { ...result, behind: READ_ONLY }
    return result.complete ? result : { ...result, behind: STILL_INDEXING }
  } catch (error) {
    // What is stored can still be read.
    if (codeOf(error) === 'store-busy') return { complete: false, problems: [], behind: BUSY }
    if (codeOf(error) === 'store-read-only') return { complete: false, problems: [], behind: READ_ONLY }
    throw error
  }
}
