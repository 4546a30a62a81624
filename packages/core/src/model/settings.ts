import { join, resolve } from 'node:path'
import type { Mode } from '@agent-sync/bus'
import type { Machine } from '@agent-sync/contract/host'
import { HOUR_MS } from '@agent-sync/contract/internal'

export interface Settings {
  participants: string[]
  defaultMode: Mode
  watch: boolean
  pollMs: number
  pushMs: number
  recentWindowMs: number
  fileWindowMs: number
  commandWindowMs: number
  gate: 'stop' | 'warn' | 'off'
  exclude: string[]
  keepVersions: boolean
}

/** What a host's own configuration may set. It has no defaults, and beats `config.json`. */
export type HostSettings = Partial<Settings> & { baseDir?: string }

export const DEFAULT_SETTINGS: Settings = {
  participants: ['codex', 'workbuddy'],
  defaultMode: 'both',
  watch: true,
  pollMs: 1500,
  pushMs: 5000,
  recentWindowMs: HOUR_MS,
  fileWindowMs: 1_800_000,
  commandWindowMs: 1_800_000,
  gate: 'stop',
  exclude: [],
  keepVersions: true,
}

export const CONFIG_FILE = 'config.json'
export const INBOX_FOLDER = 'inbox'

export function dataFolder(machine: Machine, baseDir?: string): string {
  const folder = baseDir || machine.env.AGENT_SYNC_HOME || join(dshHome(machine), 'agent-sync')
  return resolve(expandHome(folder, machine.home))
}

/** As DSH reads the variable. Windows shells leave a `~` in it. */
export function dshHome({ home, env }: Machine): string {
  return resolve(expandHome(env.DSH_HOME?.trim() ? env.DSH_HOME : '~/.dsh', home))
}

/** `~`, and the home folder's variable as any shell writes it. */
export function expandHome(path: string, home: string): string {
  return path.replace(
    /^(?:~|\$(?:env:)?(?:HOME|USERPROFILE)|\$\{(?:HOME|USERPROFILE)\}|%(?:HOME|USERPROFILE)%)(?=$|[\\/])/i,
    () => home,
  )
}
