// DSH has no parser package: it takes part through a plugin in each of its profiles.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { asArray, asString } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'
import { dshHome } from '@agent-sync/core/internal'
import { EditedFile } from '../settings-file.ts'

export const PLUGIN = '@agent-sync/dsh-plugin'
export const BUNDLES = ['dsh', 'profile', 'bundles']

const OWN_TARBALL = /^file:(?:.*[\\/])?(agent-sync-plugin-\w+\.tgz)$/

export interface Profile {
  name: string
  folder: string
  /** Only the desktop app may change its profile: `dsh` refuses to. */
  isDesktop: boolean
}

export function profileNamed(machine: Machine, name: string): Profile {
  return { name, folder: join(dshHome(machine), 'profiles', name), isDesktop: name.toLowerCase() === 'desktop' }
}

export function findProfiles(machine: Machine): Profile[] {
  return namesIn(join(dshHome(machine), 'profiles'))
    .map((name) => profileNamed(machine, name))
    .filter(({ folder }) => existsSync(join(folder, 'package.json')))
}

export function openManifest({ folder }: Profile): EditedFile {
  return new EditedFile(join(folder, 'package.json'))
}

export interface PluginState {
  isActive: boolean
  /** The profile's patch file, or that of all profiles, if the person has inserted the plugin's row there. */
  insertedIn: string | undefined
  /** Set if it came from `connect`. */
  tarball: string | undefined
}

export function pluginIn(profile: Profile): PluginState {
  const manifest = openManifest(profile)
  const isBundle = asArray(manifest.get(BUNDLES)).includes(PLUGIN)
  const row = new RegExp(`^[^#\\n]*name["']?: *["']${PLUGIN}["']`, 'm')
  const insertedIn = [profile.folder, join(profile.folder, '../..')]
    .map((folder) => join(folder, 'cordis.patch.yml'))
    .find((path) => !isBundle && existsSync(path) && row.test(readFileSync(path, 'utf8')))
  const isThere = [profile.folder, join(profile.folder, '..')].some((folder) =>
    existsSync(join(folder, 'node_modules', PLUGIN)),
  )
  return {
    isActive: isBundle || (insertedIn !== undefined && isThere),
    insertedIn,
    tarball: OWN_TARBALL.exec(asString(manifest.get(['dependencies', PLUGIN])) ?? '')?.[1],
  }
}

export function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : []
}
