import { readFileSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { Mode } from '@agent-sync/bus'
import { type Machine, messageOf, SyncError } from '@agent-sync/contract'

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
}

/** What a host's own configuration may set. It has no defaults, and beats `config.json`. */
export type HostSettings = Partial<Settings> & { baseDir?: string }

/** Outside the schema, so that a hook without a `config.json` never loads zod. */
export const DEFAULT_SETTINGS: Settings = {
  participants: ['codex', 'workbuddy'],
  defaultMode: 'both',
  watch: true,
  pollMs: 1500,
  pushMs: 5000,
  recentWindowMs: 3_600_000,
  fileWindowMs: 1_800_000,
  commandWindowMs: 1_800_000,
  gate: 'stop',
  exclude: [],
}

export const CONFIG_FILE = 'config.json'

export function dataFolder({ home, env }: Machine, baseDir?: string): string {
  const folder = baseDir || env.AGENT_SYNC_HOME || join(env.DSH_HOME || join(home, '.dsh'), 'agent-sync')
  return resolve(expandHome(folder, home))
}

export function expandHome(path: string, home: string): string {
  return path.replace(/^~(?=$|[\\/])/, () => home)
}

/** Gives the checked contents of `config.json`, and reads it again only after it has changed. */
export function createConfigReader(folder: string, participants: readonly string[]): () => Promise<Partial<Settings>> {
  const path = join(folder, CONFIG_FILE)
  let last: { stamp: string; settings: Partial<Settings> } | undefined

  return async () => {
    const stats = statIfThere(path)
    if (!stats) return {}
    const stamp = `${stats.ino} ${stats.size} ${stats.mtimeMs}`
    if (last?.stamp !== stamp) {
      const { parseSettings } = await import('./schema.ts')
      last = { stamp, settings: parseSettings(readJson(path), path, participants) }
    }
    return last.settings
  }
}

function statIfThere(path: string) {
  try {
    return statSync(path, { throwIfNoEntry: false })
  } catch {
    // A data folder that cannot be entered is reported when the store is opened.
    return undefined
  }
}

function readJson(path: string): unknown {
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path)).trim() || '{}')
  } catch (cause) {
    const advice =
      'Save it as plain JSON in UTF-8, with no comments or trailing commas, and with "/" or "\\\\" in paths.'
    throw new SyncError('bad-setting', `${path} cannot be read: ${messageOf(cause)}. ${advice}`, { cause })
  }
}
