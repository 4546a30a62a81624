import { codeOf } from '@agent-sync/contract'
import {
  type CatchUp,
  catchUpAll,
  catchUpLive,
  type CatchUpOptions,
  type Following,
  type LiveOptions,
  skim,
} from '@agent-sync/follower'
import { refreshSettings } from '../settings/refresh.ts'
import type { Sync } from '../sync.ts'
import { createCursorStore } from './cursor-store.ts'

export interface Freshness extends CatchUp {
  /** Why answers may be behind. Absent when they are not. */
  behind?: string
}

const SOON_MS = 3000
const LIVE_FILES_MS = 500

const STILL_INDEXING = 'Some history is still being indexed, so this may be incomplete.'
const READ_ONLY = 'The data folder cannot be written from here, so this may be behind.'
const BUSY = 'The store is locked by another process, so this may be behind.'

/** Reads what is new in every session file. */
export function catchUp(sync: Sync, options: CatchUpOptions = {}): Promise<Freshness> {
  return follow(sync, async (following) => {
    const result = await catchUpAll(following, options)
    // Reading history can take minutes, and `exclude` may have changed meanwhile.
    await refreshSettings(sync)
    sync.bus.privacy.scrubIfDue()
    return result
  })
}

/** For a caller who waits: a few seconds of `catchUp`. If history is left, the live files are brought up to date anyway. */
export async function catchUpSoon(sync: Sync): Promise<Freshness> {
  const freshness = await catchUp(sync, { deadline: Date.now() + SOON_MS })
  if (!freshness.complete) await catchUpQuickly(sync, { deadline: Date.now() + LIVE_FILES_MS })
  return freshness
}

/** Reads what is new in the files that are in use, and never waits for history. For the gate and the digest. */
export function catchUpQuickly(sync: Sync, options: LiveOptions = {}): Promise<Freshness & { watched?: string[] }> {
  return follow(sync, (following) => catchUpLive(following, options))
}

/** Reads just enough to know the sessions whose file names hold this id. */
export function catchUpOnSession(sync: Sync, idPrefix: string): Promise<Freshness> {
  return follow(sync, (following) => skim(following, (path) => path.includes(idPrefix)))
}

async function follow(sync: Sync, read: (following: Following) => Promise<CatchUp>): Promise<Freshness> {
  await refreshSettings(sync)
  sync.disk.forget()
  if (!sync.bus.writable) return { complete: false, problems: [], behind: READ_ONLY }
  const adapters = sync.adapters.filter(({ participant }) => sync.settings.participants.includes(participant))
  try {
    const result = await read({ adapters, machine: sync.machine, store: createCursorStore(sync), now: sync.now })
    if (sync.unwritable) return { ...result, behind: READ_ONLY }
    return result.complete ? result : { ...result, behind: STILL_INDEXING }
  } catch (error) {
    // What is stored can still be read.
    if (codeOf(error) === 'store-busy') return { complete: false, problems: [], behind: BUSY }
    if (codeOf(error) === 'store-read-only') return { complete: false, problems: [], behind: READ_ONLY }
    throw error
  }
}
