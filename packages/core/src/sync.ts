import { homedir } from 'node:os'
import { type Bus, openBus } from '@agent-sync/bus'
import { codeOf, type Machine, type SourceAdapter, SyncError } from '@agent-sync/contract'
import {
  createConfigReader,
  dataFolder,
  DEFAULT_SETTINGS,
  type HostSettings,
  type Settings,
} from './settings/settings.ts'
import { createDiskView, type DiskView } from './store/disk.ts'
import { createExclusion } from './store/exclusion.ts'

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
}

/** One process's connection to the data folder. Every function of this package takes it first. */
export interface Sync {
  readonly folder: string
  readonly adapters: readonly SourceAdapter[]
  readonly machine: Machine
  readonly bus: Bus
  readonly disk: DiskView
  readonly now: () => number
  /** Set when the data folder cannot be written. Queries still answer. */
  readonly unwritable: Error | undefined
  /** As of the last catch-up. */
  settings: Settings
  isExcluded: (path: string) => boolean
  readonly readSettings: () => Promise<Settings>
  close(): void
}

/** What the plugin's row and `connect` have said about reading, kept in the store for all processes. */
const HOST_SETTINGS = 'hostSettings'
const CONNECTED = 'connected'
const APPLIED_EXCLUDE = 'appliedExclude'

export async function openSync(options: SyncOptions): Promise<Sync> {
  const { adapters, machine = { home: homedir(), env: process.env }, host, now = Date.now } = options
  const folder = dataFolder(machine, host?.baseDir)
  const readConfig = createConfigReader(
    folder,
    adapters.map((adapter) => adapter.participant),
  )
  await readConfig()
  const { bus, unwritable } = openStore(folder, options)

  async function readSettings(): Promise<Settings> {
    const config = await readConfig()
    const { baseDir: _, ...row } = host ?? bus.meta.get<HostSettings>(HOST_SETTINGS) ?? {}
    const settings = { ...DEFAULT_SETTINGS, ...config, ...row }
    return {
      ...settings,
      participants: [...new Set([...settings.participants, ...(bus.meta.get<string[]>(CONNECTED) ?? [])])],
      exclude: [...new Set([...(config.exclude ?? []), ...(row.exclude ?? [])])],
    }
  }

  const sync: Sync = {
    folder,
    adapters,
    machine,
    bus,
    now,
    unwritable,
    readSettings,
    disk: createDiskView(machine.home),
    settings: DEFAULT_SETTINGS,
    isExcluded: () => false,
    close: () => bus.close(),
  }
  try {
    if (host && bus.writable) shareHostSettings(bus, host)
    await refreshSettings(sync)
    return sync
  } catch (error) {
    bus.close()
    throw error
  }
}

/** Takes up changes to the settings. A changed `exclude` is applied to what is already stored. */
export async function refreshSettings(sync: Sync): Promise<void> {
  const { bus } = sync
  const before = sync.settings.exclude
  sync.settings = await sync.readSettings()
  const { exclude } = sync.settings
  if (!isSameList(before, exclude)) sync.isExcluded = createExclusion(exclude, sync.disk)

  const applied = bus.meta.get<string[]>(APPLIED_EXCLUDE) ?? []
  if (isSameList(applied, exclude)) return
  if (!bus.writable) {
    if (exclude.every((pattern) => applied.includes(pattern))) return
    throw new SyncError(
      'store-read-only',
      `The "exclude" setting has changed, and ${bus.path} cannot be written from here. Run "agent-sync index" once outside the sandbox.`,
    )
  }
  bus.privacy.exclude(sync.isExcluded)
  bus.write(() => {
    if (applied.some((pattern) => !exclude.includes(pattern))) bus.cursors.rewind()
    bus.meta.set(APPLIED_EXCLUDE, exclude)
  })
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

function shareHostSettings(bus: Bus, { participants, exclude }: HostSettings): void {
  const shared = { participants, exclude }
  if (JSON.stringify(shared) !== JSON.stringify(bus.meta.get(HOST_SETTINGS) ?? {})) bus.meta.set(HOST_SETTINGS, shared)
}

function isSameList(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index])
}
