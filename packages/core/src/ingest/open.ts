import { homedir } from 'node:os'
import { type Bus, openBus } from '@agent-sync/bus'
import { codeOf, type SourceAdapter, SyncError } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'
import { createDiskView } from '../model/disk.ts'
import { writeHostSettings } from '../model/settings-files.ts'
import { dataFolder, DEFAULT_SETTINGS, type HostSettings } from '../model/settings.ts'
import { assertSettings, type Program, type Sync } from '../model/sync.ts'
import { applySettings, moveStoredSettings } from './settings.ts'

export interface SyncOptions {
  /** Every program that this build can read. The `participants` setting chooses among them. */
  adapters: readonly SourceAdapter[]
  /** The programs that report their work themselves. */
  livePrograms?: readonly Program[]
  /** Defaults to this process's home and environment. */
  machine?: Machine
  /** From `parseHostSettings`. What it sets about reading binds every other process too. */
  host?: HostSettings
  now?: () => number
  /** How long to wait for another process's lock. */
  waitMs?: number
  /** Creates and changes nothing on disk. */
  readOnly?: boolean
  /** Opens with the last good settings while a settings file is wrong, so that claims and modes still work. */
  toleratesBadSettings?: boolean
  /** A hook has a deadline, so it migrates no store, and lifts no exclusion. */
  isHook?: boolean
  /** Called before a brief or a deep search of a session of 200 MB or more. */
  onLargeRead?: () => void
}

export async function openSync(options: SyncOptions): Promise<Sync> {
  const { adapters, livePrograms = [], machine = { home: homedir(), env: process.env }, host } = options
  const folder = dataFolder(machine, host?.baseDir)
  const { bus, unwritable } = openStore(folder, options)
  const sync: Sync = {
    folder,
    adapters,
    livePrograms,
    machine,
    host,
    bus,
    now: options.now ?? Date.now,
    isHook: options.isHook ?? false,
    onLargeRead: options.onLargeRead,
    unwritable,
    disk: createDiskView(machine.home),
    settings: DEFAULT_SETTINGS,
    settingsFault: undefined,
    isExcluded: () => false,
    close: () => bus.close(),
  }
  try {
    if (!unwritable) moveStoredSettings(sync)
    if (host && !unwritable) writeHostSettings(folder, host)
    applySettings(sync)
    if (!options.toleratesBadSettings) assertSettings(sync)
    return sync
  } catch (error) {
    bus.close()
    throw error
  }
}

/** For a long-lived process: opens the store when it is first needed, and again after a failure. */
export function openLazily(options: () => SyncOptions) {
  let opening: Promise<Sync> | undefined
  const open = async () => openSync({ toleratesBadSettings: true, ...options() })
  return {
    get: (): Promise<Sync> =>
      (opening ??= open().catch((error: unknown) => {
        opening = undefined
        throw error
      })),
    /** Undefined if it has not been opened. */
    ifOpen: async () => opening?.catch(() => undefined),
  }
}

function openStore(
  folder: string,
  { waitMs, now, readOnly, isHook }: SyncOptions,
): { bus: Bus; unwritable: Error | undefined } {
  if (readOnly)
    return {
      bus: openBus(folder, { waitMs, now, readOnly }),
      unwritable: new SyncError('store-read-only', `${folder} was opened for reading only.`),
    }
  try {
    return { bus: openBus(folder, { waitMs, now, mayMigrate: !isHook }), unwritable: undefined }
  } catch (error) {
    if (codeOf(error) !== 'store-read-only' || isHook) throw error
    return { bus: openBus(folder, { waitMs, now, readOnly: true }), unwritable: error as Error }
  }
}
