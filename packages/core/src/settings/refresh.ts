// Settings come from the defaults, `config.json`, a host's own row and `connect`. The last two reach other processes
// through the store.
import { join } from 'node:path'
import { SyncError } from '@agent-sync/contract'
import { clearInbox } from '../inbox/own-files.ts'
import { touchesExcluded } from '../store/entries.ts'
import { createExclusion } from '../store/exclusion.ts'
import { MARKED_MS } from '../store/marks.ts'
import type { Sync } from '../sync.ts'
import { readConfig } from './config-file.ts'
import { DEFAULT_SETTINGS, type HostSettings, INBOX_FOLDER, type Settings } from './settings.ts'

export const CONNECTED = 'connected'

const HOST_SETTINGS = 'hostSettings'
const APPLIED_EXCLUDE = 'appliedExclude'
/** The patterns that are only hidden so far. */
const HIDDEN_EXCLUDE = 'hiddenExclude'

/** Takes up changes to the settings. A changed `exclude` is applied to what is already stored. */
export async function refreshSettings(sync: Sync): Promise<void> {
  const before = sync.settings
  sync.settings = await readSettings(sync)
  const { exclude } = sync.settings
  const hasChanged = !isSameList(before.exclude, exclude)
  if (hasChanged) sync.isExcluded = createExclusion(exclude, sync.disk)

  const applied = sync.bus.meta.get<string[]>(APPLIED_EXCLUDE) ?? []
  const hidden = sync.bus.meta.get<string[]>(HIDDEN_EXCLUDE) ?? []
  if (sync.isHurried && !sync.unwritable) return hideExcluded(sync, applied, hidden)
  // Since another process applied the change, this one may have stored more under the old setting.
  const wasBehind = hasChanged && before !== DEFAULT_SETTINGS
  if (wasBehind || hidden.length > 0 || !isSameList(applied, exclude)) applyExclusion(sync, applied, hidden)
}

/** Makes what the host's row says about reading bind every process, in place of what it said before. */
export function shareHostSettings({ bus }: Sync, { participants, exclude }: HostSettings): void {
  const shared = { participants, exclude }
  const isKnown = JSON.stringify(shared) === JSON.stringify(bus.meta.get(HOST_SETTINGS) ?? {})
  if (!isKnown && bus.writable) bus.meta.set(HOST_SETTINGS, shared)
}

async function readSettings(sync: Sync): Promise<Settings> {
  const { adapters, bus, folder, host = {} } = sync
  const config = await readConfig(
    folder,
    bus,
    adapters.map(({ participant }) => participant),
  )
  const shared = bus.meta.get<HostSettings>(HOST_SETTINGS) ?? {}
  const hostExclude = union(shared.exclude, host.exclude)
  // A second host with another row has started. Neither may lift the other's exclusions.
  if (hostExclude.length > union(shared.exclude).length) shareHostSettings(sync, { ...shared, exclude: hostExclude })

  const { baseDir: _baseDir, ...row } = host
  const settings = { ...DEFAULT_SETTINGS, ...config, ...shared, ...row }
  return {
    ...settings,
    participants: union(settings.participants, bus.meta.get<string[]>(CONNECTED)),
    exclude: union(config.exclude, hostExclude),
  }
}

/** Enough for the gate and the digest, which look at recent events. The next process that has time does the rest. */
function hideExcluded(sync: Sync, applied: readonly string[], hidden: readonly string[]): void {
  const { bus } = sync
  const added = sync.settings.exclude.filter((pattern) => !applied.includes(pattern) && !hidden.includes(pattern))
  if (added.length === 0) return
  bus.privacy.hide(sync.isExcluded, (envelope) => touchesExcluded(sync, envelope), sync.now() - MARKED_MS)
  clearInbox(join(sync.folder, INBOX_FOLDER))
  bus.meta.set(HIDDEN_EXCLUDE, [...hidden, ...added])
}

function applyExclusion(sync: Sync, applied: readonly string[], hidden: readonly string[]): void {
  const { bus } = sync
  const { exclude } = sync.settings
  if (!bus.writable) {
    if (exclude.every((pattern) => applied.includes(pattern))) return
    throw new SyncError(
      'store-read-only',
      `The "exclude" setting has changed, and ${bus.path} cannot be written from here. Run "agent-sync index" once outside the sandbox.`,
    )
  }
  bus.privacy.exclude(sync.isExcluded, (envelope) => touchesExcluded(sync, envelope))
  if (!sync.unwritable) clearInbox(join(sync.folder, INBOX_FOLDER))
  bus.write(() => {
    if ([...applied, ...hidden].some((pattern) => !exclude.includes(pattern))) bus.cursors.rewind()
    bus.meta.set(APPLIED_EXCLUDE, exclude)
    bus.meta.set(HIDDEN_EXCLUDE, undefined)
  })
}

function union(a: readonly string[] = [], b: readonly string[] = []): string[] {
  return [...new Set([...a, ...b])]
}

function isSameList(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index])
}
