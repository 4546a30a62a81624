// Takes up the settings, and brings the store in line with them.
import { join } from 'node:path'
import type { Key } from '@agent-sync/bus'
import { codeOf, type Envelope, isWithin, pathKey, SyncError } from '@agent-sync/contract'
import { attempt } from '@agent-sync/contract/internal'
import { createExclusion } from '../model/exclusion.ts'
import { clearInbox } from '../model/inbox-files.ts'
import {
  readConfig,
  readConnected,
  readHostSettings,
  setConnected,
  writeHostSettings,
} from '../model/settings-files.ts'
import { CONFIG_FILE, DEFAULT_SETTINGS, type HostSettings, INBOX_FOLDER, type Settings } from '../model/settings.ts'
import { assertSettings, type Sync } from '../model/sync.ts'
import { touchesExcluded } from './entries.ts'

/** The last `config.json` that was right. */
const LAST_CONFIG: Key<Partial<Settings>> = 'lastConfig'
const APPLIED_EXCLUDE: Key<string[]> = 'appliedExclude'
/** Where format 1 kept what is now in files. */
const STORED_HOST_SETTINGS: Key<HostSettings> = 'hostSettings'
const STORED_CONNECTED: Key<string[]> = 'connected'

/** Takes up changes to the settings, and throws while they are wrong. What a changed `exclude` covers is hidden. */
export async function refreshSettings(sync: Sync): Promise<void> {
  applySettings(sync)
  assertSettings(sync)
}

/** The same without throwing: wrong settings are noted in `settingsFault`, and lift no exclusion. */
export function applySettings(sync: Sync): void {
  const { meta } = sync.bus
  const before = sync.settings
  const applied = meta.get(APPLIED_EXCLUDE) ?? []
  try {
    sync.settings = settingsFrom(sync, currentConfig(sync))
    sync.settingsFault = undefined
  } catch (error) {
    if (codeOf(error) !== 'bad-setting') throw error
    const last = meta.get(LAST_CONFIG) ?? {}
    sync.settings = attempt(() => settingsFrom(sync, last)) ?? { ...DEFAULT_SETTINGS, ...last }
    sync.settingsFault = error as Error
  }
  const mayLift = !sync.settingsFault && !sync.isHook && !sync.unwritable
  if (!mayLift) sync.settings.exclude = union(sync.settings.exclude, applied)

  const { exclude } = sync.settings
  const hasChanged = !isSameSet(before.exclude, exclude)
  if (hasChanged) sync.isExcluded = exclusionOf(sync, exclude)
  // Since another process applied the change, this one may have stored more under the old setting.
  const wasBehind = hasChanged && before !== DEFAULT_SETTINGS
  if (!sync.settingsFault && (wasBehind || !isSameSet(applied, exclude))) applyExclusion(sync, applied)
  sync.bus.privacy.screenWith(excludedEventTest(sync))
}

export function excludedEventTest(sync: Sync): ((envelope: Envelope) => boolean) | undefined {
  return sync.settings.exclude.length > 0 ? (envelope) => touchesExcluded(sync, envelope) : undefined
}

/** A worktree that has been removed no longer leads to its repository, so the store's memory of it counts too. */
function exclusionOf({ bus, disk }: Sync, patterns: readonly string[]): (path: string) => boolean {
  const matches = createExclusion(patterns, disk)
  if (patterns.length === 0) return matches
  const repositories = bus.projects.all().filter(({ git, path }) => git && matches(path))
  const remembered = bus.projects.foldersOf(repositories.map(({ id }) => id)).map(pathKey)
  return (path) => matches(path) || remembered.some((folder) => isWithin(folder, pathKey(path)))
}

export function moveStoredSettings(sync: Sync): void {
  const { meta } = sync.bus
  const [host, connected] = [meta.get(STORED_HOST_SETTINGS), meta.get(STORED_CONNECTED)]
  if (!host && !connected) return
  if (host) writeHostSettings(sync.folder, host)
  for (const participant of connected ?? []) setConnected(sync, participant, true)
  meta.set(STORED_HOST_SETTINGS, undefined)
  meta.set(STORED_CONNECTED, undefined)
}

function settingsFrom(sync: Sync, config: Partial<Settings>): Settings {
  const { folder, host: { baseDir: _baseDir, ...row } = {} } = sync
  const shared = readHostSettings(folder)
  const hostExclude = union(shared.exclude, row.exclude)
  // A second host with another row has started. Neither may lift the other's exclusions.
  if (hostExclude.length > union(shared.exclude).length && !sync.unwritable)
    writeHostSettings(folder, { ...shared, exclude: hostExclude })

  const settings = { ...DEFAULT_SETTINGS, ...config, ...shared, ...row }
  const connected = readConnected(folder)
  return {
    ...settings,
    participants: union(settings.participants, Object.keys(connected)).filter((name) => connected[name] !== false),
    exclude: union(config.exclude, hostExclude),
  }
}

function currentConfig({ bus, folder }: Sync): Partial<Settings> {
  const last = bus.meta.get(LAST_CONFIG) ?? {}
  const config = readConfig(folder)
  if (!config && Object.keys(last).length > 0) {
    const advice = 'Write your settings in it again, or {} for the defaults.'
    throw new SyncError('bad-setting', `${join(folder, CONFIG_FILE)} is empty. ${advice}`)
  }
  if (config && bus.writable && JSON.stringify(config) !== JSON.stringify(last)) bus.meta.set(LAST_CONFIG, config)
  return config ?? {}
}

function applyExclusion(sync: Sync, applied: readonly string[]): void {
  const { bus } = sync
  const { exclude } = sync.settings
  if (!bus.writable) {
    if (exclude.every((pattern) => applied.includes(pattern))) return
    throw new SyncError(
      'store-read-only',
      `The "exclude" setting has changed, and ${bus.path} cannot be written from here. Run "agent-sync index" once outside the sandbox.`,
    )
  }
  bus.privacy.hide(sync.isExcluded, excludedEventTest(sync))
  if (!sync.unwritable) clearInbox(join(sync.folder, INBOX_FOLDER))
  bus.write(() => {
    if (applied.some((pattern) => !exclude.includes(pattern))) bus.privacy.rereadExcluded()
    bus.meta.set(APPLIED_EXCLUDE, exclude)
  })
}

function union(a: readonly string[] = [], b: readonly string[] = []): string[] {
  return [...new Set([...a, ...b])]
}

function isSameSet(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((item) => b.includes(item))
}
