import { homedir } from 'node:os'
import { type Bus, openBus } from '@agent-sync/bus'
import { codeOf, type SourceAdapter, SyncError } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'
import { CONNECTED, refreshSettings, shareHostSettings } from './settings/refresh.ts'
import { dataFolder, DEFAULT_SETTINGS, type HostSettings, type Settings } from './settings/settings.ts'
import { createDiskView, type DiskView } from './store/disk.ts'

export interface SyncOptions {
  /** Every program that this build can read. The `participants` setting chooses among them. */
  adapters: readonly SourceAdapter[]
  /** Defaults to this process's home and environment. */
  machine?: Machine
  /** From `parseHostSettings`. What it sets about reading binds every other process too. */
  host?: HostSettings
  now?: () => number
  /** How long to wait for another process's lock. */
  waitMs?: number
  /** Creates and changes nothing on disk. */
  readOnly?: boolean
  /** For a process with a deadline that only gates and gives digests: a changed `exclude` is hidden, not yet erased. */
  isHurried?: boolean
}

/** One process's connection to the data folder. Every function of this package takes it first. */
export interface Sync {
  readonly folder: string
  readonly adapters: readonly SourceAdapter[]
  readonly machine: Machine
  readonly host: HostSettings | undefined
  readonly bus: Bus
  readonly disk: DiskView
  readonly now: () => number
  readonly isHurried: boolean
  /** Set when the data folder cannot be written. Queries still answer. */
  readonly unwritable: Error | undefined
  /** As of the last catch-up. */
  settings: Settings
  isExcluded: (path: string) => boolean
  close(): void
}

export async function openSync(options: SyncOptions): Promise<Sync> {
  const { adapters, machine = { home: homedir(), env: process.env }, host, now = Date.now, isHurried = false } = options
  const folder = dataFolder(machine, host?.baseDir)
  const { bus, unwritable } = openStore(folder, options)
  const sync: Sync = {
    folder,
    adapters,
    machine,
    host,
    bus,
    now,
    isHurried,
    unwritable,
    disk: createDiskView(machine.home),
    settings: DEFAULT_SETTINGS,
    isExcluded: () => false,
    close: () => bus.close(),
  }
  try {
    if (host) shareHostSettings(sync, host)
    await refreshSettings(sync)
    return sync
  } catch (error) {
    bus.close()
    throw error
  }
}

/** Has a participant's files read, whatever the `participants` setting says, or stops that. */
export function setConnected(sync: Sync, participant: string, isConnected: boolean): void {
  const { bus } = sync
  assertWritable(sync)
  bus.write(() => {
    const others = (bus.meta.get<string[]>(CONNECTED) ?? []).filter((name) => name !== participant)
    bus.meta.set(CONNECTED, isConnected ? [...others, participant] : others)
  })
}

export function assertWritable(sync: Sync): void {
  if (sync.unwritable) throw sync.unwritable
}

function openStore(folder: string, { waitMs, readOnly }: SyncOptions): { bus: Bus; unwritable: Error | undefined } {
  if (readOnly)
    return {
      bus: openBus(folder, { waitMs, readOnly }),
      unwritable: new SyncError('store-read-only', `${folder} was opened for reading only.`),
    }
  try {
    return { bus: openBus(folder, { waitMs }), unwritable: undefined }
  } catch (error) {
    if (codeOf(error) !== 'store-read-only') throw error
    return { bus: openBus(folder, { waitMs, readOnly: true }), unwritable: error as Error }
  }
}
