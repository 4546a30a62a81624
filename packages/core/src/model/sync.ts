import { type Bus, HOST_SESSION } from '@agent-sync/bus'
import type { SourceAdapter } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'
import type { DiskView } from './disk.ts'
import type { HostSettings, Settings } from './settings.ts'

/** A record from further in the future was made by a clock that has since been corrected. */
export const MAX_AHEAD_MS = 5 * 60_000

/** A program that takes part. */
export interface Program {
  participant: string
  label: string
  /** The environment variable that tells its shell commands their session. */
  sessionVariable?: string
}

/** One process's connection to the data folder. Every function of this package takes it first. */
export interface Sync {
  readonly folder: string
  readonly adapters: readonly SourceAdapter[]
  /** Those that report their work themselves, and have no files that we read. */
  readonly livePrograms: readonly Program[]
  readonly machine: Machine
  readonly host: HostSettings | undefined
  /** Private to this package. */
  readonly bus: Bus
  readonly disk: DiskView
  readonly now: () => number
  readonly isHook: boolean
  readonly onLargeRead: (() => void) | undefined
  /** Set when the data folder cannot be written. Queries still answer. */
  readonly unwritable: Error | undefined
  /** As of the last catch-up. */
  settings: Settings
  /** Set while a settings file is wrong. `settings` are then the last good ones. */
  settingsFault: Error | undefined
  isExcluded: (path: string) => boolean
  close(): void
}

export function assertWritable(sync: Sync): void {
  if (sync.unwritable) throw sync.unwritable
}

export function assertSettings(sync: Sync): void {
  if (sync.settingsFault) throw sync.settingsFault
}

/** The programs that report their work themselves: those that this build knows, and those that the store has met. */
export function liveProgramsOf({ bus, livePrograms: known }: Sync): Program[] {
  const met = bus.sessions
    .withIdPrefix(HOST_SESSION)
    .filter(
      ({ sessionId, participant }) =>
        sessionId === HOST_SESSION && !known.some((one) => one.participant === participant),
    )
  return [...known, ...met.map(({ participant }) => ({ participant, label: participant }))]
}
