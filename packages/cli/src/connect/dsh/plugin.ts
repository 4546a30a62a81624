// Our plugin in each of DSH's profiles. One profile's failure does not stop the others.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf, parseObject } from '@agent-sync/contract'
import type { Finding, Machine } from '@agent-sync/contract/host'
import { dataFolder, removePath } from '@agent-sync/core'
import { HOST_FILE } from '@agent-sync/core/internal'
import { DSH } from '@agent-sync/participants/dsh'
import { writeFileSync as replaceFile } from 'atomically'
import type { Build } from '../build.ts'
import { hasChanged, type Report, reporting } from '../report.ts'
import { addPlugin, runPluginCommand, tarballName } from './change-profile.ts'
import { type Dsh, findDsh, repeatedRows } from './command.ts'
import { findProfiles, PLUGIN, pluginIn, type Profile, profileNamed } from './profiles.ts'

/** DSH creates these when they are first used. */
const SHIPPED_PROFILES = ['web', 'headless']
/** In the data folder: the tarballs that the person installs themselves. */
const TARBALLS = 'plugin'

export function wireDsh(machine: Machine, build: Build, { dryRun = false } = {}): Report {
  const dsh = findDsh(machine)
  const found = findProfiles(machine)
  const profiles = found.length > 0 || !dsh ? found : SHIPPED_PROFILES.map((name) => profileNamed(machine, name))

  return forEachProfile(profiles, (profile, report) => {
    const wanted = tarballName(build.pluginTarball())
    const { isActive, tarball } = pluginIn(profile)
    const change = { what: 'plugin', path: profile.folder } as const
    if (isActive && (tarball === undefined || tarball === wanted))
      return void report.changes.push({ ...change, action: 'unchanged' })

    if (profile.isDesktop || !dsh) {
      const kept = join(dataFolder(machine), TARBALLS, wanted)
      if (!dryRun) replaceFile(kept, readFileSync(build.pluginTarball()))
      if (profile.isDesktop) return void report.steps.push(desktopStep(kept, tarball !== undefined))
      throw missingDsh(profile, `add "${kept}"`)
    }
    if (!dryRun) {
      addPlugin(dsh, profile, build.pluginTarball())
      if (tarball && tarball !== wanted) removePath(join(profile.folder, tarball))
    }
    report.changes.push({ ...change, action: isActive ? 'updated' : 'added' })
  })
}

export function unwireDsh(machine: Machine, { dryRun = false } = {}): Report {
  const profiles = findProfiles(machine)
  const dsh = profiles.length > 0 ? findDsh(machine) : undefined
  const report = forEachProfile(profiles, (profile, { changes, steps }) => {
    const { isActive, insertedIn, tarball } = pluginIn(profile)
    if (!isActive && !tarball) return
    if (insertedIn) return void steps.push(`You added the plugin yourself. Take its row out of ${insertedIn}.`)
    if (profile.isDesktop) return void steps.push(`In DSH's desktop app, open Plugins and uninstall ${PLUGIN}.`)
    if (!tarball) {
      const command = `dsh plugin --profile ${profile.name} remove ${PLUGIN}`
      return void steps.push(`You added the plugin yourself. To remove it, run "${command}".`)
    }
    if (!dsh) throw missingDsh(profile, `remove ${PLUGIN}`)
    if (!dryRun) {
      runPluginCommand(dsh, profile, 'remove', PLUGIN)
      removePath(join(profile.folder, tarball))
    }
    changes.push({ what: 'plugin', action: 'removed', path: profile.folder })
  })
  if (report.error) return report

  const folder = dataFolder(machine)
  // A profile that still has the plugin needs its tarball for every later install.
  if (!dryRun && profiles.every((profile) => !pluginIn(profile).tarball)) removePath(join(folder, TARBALLS))
  const path = join(folder, HOST_FILE)
  if (!existsSync(path)) return report
  const row = JSON.stringify(parseObject(readFileSync(path)) ?? {})
  if (!dryRun) removePath(path)
  report.changes.push({ what: 'settings', action: 'removed', path })
  if (row !== '{}')
    report.steps.push(`The plugin's row said ${row}. To keep that, put it in ${join(folder, 'config.json')}.`)
  return report
}

export function inspectProfile(profile: Profile, dsh: Dsh | undefined): Finding[] {
  const [code, subject] = ['profile', `The profile ${profile.name}`]
  const plugin: Finding = pluginIn(profile).isActive
    ? { code, level: 'ok', message: `${subject} has the plugin.` }
    : { code, level: 'problem', message: `${subject} lacks the plugin.` }
  if (!dsh || profile.isDesktop) return [plugin]
  const repeated = repeatedRows(dsh, profile).map((id): Finding => ({
    code,
    level: 'problem',
    message: `${subject} has the row "${id}" twice, with which DSH 0.1 does not start.`,
    fix: `Take its package out of "bundles" in ${join(profile.folder, 'package.json')}, or its "insert" out of cordis.patch.yml.`,
  }))
  return [plugin, ...repeated]
}

function forEachProfile(profiles: Profile[], work: (profile: Profile, report: Report) => void): Report {
  return reporting(DSH.participant, DSH.label, (report) => {
    const errors: string[] = []
    // Ctrl-C then ends `dsh` alone, and its profile is put back.
    process.once('SIGINT', () => {})
    for (const profile of profiles) {
      try {
        work(profile, report)
      } catch (error) {
        errors.push(`The profile ${profile.name} is left as it was. ${messageOf(error)}`)
      }
    }
    if (hasChanged(report)) report.steps.unshift('Restart DSH if it is open.')
    if (errors.length > 0) throw new Error(errors.join('\n'))
  })
}

function desktopStep(tarball: string, isUpgrade: boolean): string {
  const first = isUpgrade ? `uninstall ${PLUGIN}, ` : ''
  return `In DSH's desktop app, open Plugins (插件), ${first}choose Add plugin (添加插件), then install and enable this path: ${tarball}`
}

function missingDsh({ name }: Profile, args: string): Error {
  return new Error(`"dsh" is not on the PATH. Start DSH as you usually do, with: plugin --profile ${name} ${args}`)
}
