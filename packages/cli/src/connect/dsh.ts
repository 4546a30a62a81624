// DSH takes part through a plugin, which its own `dsh plugin` installs in each profile.
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { asArray, asObject, asString } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'
import { hashText } from '@agent-sync/contract/parser'
import { removePath } from '@agent-sync/core'
import { dshHome } from '@agent-sync/core/internal'
import type { Build } from './build.ts'
import { openSettings } from './entries.ts'
import { hasChanged, type Report, reporting } from './report.ts'
import { canRun, runProgram } from './run.ts'

export const DSH = { participant: 'dsh', label: 'DSH' }

const PLUGIN = '@agent-sync/dsh-plugin'
/** DSH creates these when they are first used. */
const SHIPPED_PROFILES = ['web', 'headless']
const OWN_TARBALL = /^file:(agent-sync-plugin-\w+\.tgz)$/
const RESTART = 'Restart DSH if it is open.'

export interface Profile {
  name: string
  folder: string
}

function profilesFolder(machine: Machine): string {
  return join(dshHome(machine), 'profiles')
}

export function findProfiles(machine: Machine): Profile[] {
  const parent = profilesFolder(machine)
  return (existsSync(parent) ? readdirSync(parent) : [])
    .map((name) => ({ name, folder: join(parent, name) }))
    .filter(({ folder }) => existsSync(join(folder, 'package.json')))
}

/** For a DSH that has never run, the profiles that it will have. */
export function profilesToWire(machine: Machine): Profile[] {
  const found = findProfiles(machine)
  if (found.length > 0 || !canRun('dsh')) return found
  return SHIPPED_PROFILES.map((name) => ({ name, folder: join(profilesFolder(machine), name) }))
}

/** `tarball` is set if `connect` added the plugin, and not the person. */
export function pluginIn({ folder }: Profile): { isActive: boolean; tarball: string | undefined } {
  const manifest = openSettings(join(folder, 'package.json'))
  const spec = asString(asObject(manifest.value.dependencies)[PLUGIN]) ?? ''
  return {
    isActive: asArray(manifest.get(['dsh', 'profile', 'bundles'])).includes(PLUGIN),
    tarball: OWN_TARBALL.exec(spec)?.[1],
  }
}

export function wireDsh(machine: Machine, profiles: Profile[], build: Build, { dryRun = false } = {}): Report {
  return reporting(DSH.participant, DSH.label, (report) => {
    // pnpm installs again only from a new name.
    const wanted = `agent-sync-plugin-${hashText(readFileSync(build.pluginTarball(), 'latin1'))}.tgz`
    for (const profile of profiles) {
      const { isActive, tarball } = pluginIn(profile)
      const isCurrent = isActive && (tarball === undefined || tarball === wanted)
      if (!isCurrent && !dryRun) {
        // The tarball lives in the profile: DSH hands its arguments to a shell on Windows, where a path's spaces would split it.
        mkdirSync(profile.folder, { recursive: true })
        copyFileSync(build.pluginTarball(), join(profile.folder, wanted))
        runPluginCommand(machine, profile, 'add', `file:${wanted}`)
        if (tarball && tarball !== wanted) removePath(join(profile.folder, tarball))
      }
      report.changes.push({
        what: 'plugin',
        action: isCurrent ? 'unchanged' : isActive ? 'updated' : 'added',
        path: profile.folder,
      })
    }
    if (hasChanged(report)) report.steps.push(RESTART)
  })
}

export function unwireDsh(machine: Machine, { dryRun = false } = {}): Report {
  return reporting(DSH.participant, DSH.label, (report) => {
    for (const profile of findProfiles(machine)) {
      const { isActive, tarball } = pluginIn(profile)
      if (isActive && !tarball)
        report.steps.push(
          `You added the plugin yourself. To remove it, run "dsh plugin --profile ${profile.name} remove ${PLUGIN}".`,
        )
      if (!tarball) continue
      if (!dryRun) {
        runPluginCommand(machine, profile, 'remove', PLUGIN)
        removePath(join(profile.folder, tarball))
      }
      report.changes.push({ what: 'plugin', action: 'removed', path: profile.folder })
    }
    if (hasChanged(report)) report.steps.push(RESTART)
  })
}

/** DSH links the copy that last ran beside its profiles, so one that is started with npx is found too. */
function runPluginCommand(machine: Machine, { name }: Profile, ...args: string[]): void {
  const linked = join(profilesFolder(machine), 'node_modules/@deepseek-ai/dsh/lib/bin.js')
  const dsh: [string, ...string[]] = existsSync(linked) ? [process.execPath, linked] : ['dsh']
  runProgram([...dsh, 'plugin', '--profile', name, ...args])
}
