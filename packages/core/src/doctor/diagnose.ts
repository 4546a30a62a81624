import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { codeOf, messageOf, type SourceAdapter } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'
import { attempt } from '@agent-sync/contract/internal'
import type { Problem } from '@agent-sync/follower'
import { isLocal } from '../model/disk.ts'
import { createExclusion } from '../model/exclusion.ts'
import { dataFolder, expandHome } from '../model/settings.ts'
import type { Sync } from '../model/sync.ts'
import { sourceHealth } from '../query/health.ts'
import type { Check } from './check.ts'
import { checkFaults, checkFiring } from './hooks.ts'
import { checkSource } from './sources.ts'

export interface DiagnoseOptions {
  /** From the catch-up before. */
  problems?: readonly Problem[]
  /** False leaves out the integrity check, which reads the whole database. */
  integrity?: boolean
  /** By participant, the time from which its hooks are installed and approved. */
  hookedSince?: Readonly<Record<string, number>>
}

const REPAIR = 'Close DSH and the agents, then run "agent-sync doctor --repair". It keeps the damaged file.'
const FIXES: Record<string, string> = {
  'store-damaged': REPAIR,
  'bad-setting': 'Correct the setting. Until then the agents get no digest, and only claims stop a call.',
  'store-read-only': 'Run this outside any sandbox, or make the data folder writable for your user.',
  'store-busy': 'Try again, or close the program that holds the database.',
  'store-full': 'Free some disk space.',
  'store-too-new': 'Upgrade agent-sync, then run "agent-sync connect".',
}

/** Checks all that can be known without opening any program's settings. Catch up first. */
export function diagnose(
  sync: Sync,
  { problems = [], integrity = true, hookedSince = {} }: DiagnoseOptions = {},
): Check[] {
  const health = sourceHealth(sync, problems)
  return [
    ...(sync.unwritable ? [failure(sync.unwritable)] : []),
    ...(integrity ? [checkIntegrity(sync)] : []),
    ...checkSettings(sync),
    ...checkParticipants(sync),
    ...checkExclusions(sync),
    ...sync.adapters.flatMap((adapter) => {
      const { participant } = adapter
      return [
        ...checkSource(sync, adapter, health[participant]!, problems),
        ...checkFiring(sync, participant, hookedSince[participant]),
        ...checkFaults(sync.folder, participant),
      ]
    }),
  ]
}

/** The same for a store that could not be opened or read: why, and the checks that do not need it. */
export function diagnoseFailure(error: unknown, adapters: readonly SourceAdapter[], machine: Machine): Check[] {
  const folder = dataFolder(machine)
  return [failure(error), ...adapters.flatMap(({ participant }) => checkFaults(folder, participant))]
}

function failure(error: unknown): Check {
  const code = codeOf(error) ?? 'failure'
  return {
    code,
    level: 'problem',
    message: messageOf(error),
    fix: FIXES[code] ?? 'Try again. If it comes back, report it.',
  }
}

function checkIntegrity({ bus }: Sync): Check {
  const [complaint] = bus.checkIntegrity()
  if (!complaint) return { code: 'integrity', level: 'ok', message: 'The database is sound.' }
  return { code: 'integrity', level: 'problem', message: `${bus.path} is damaged: ${complaint}`, fix: REPAIR }
}

function checkSettings({ settings }: Sync): Check[] {
  if (!settings.watch)
    return [{ code: 'watch', level: 'note', message: '"watch" is false, so there is no digest and no gate.' }]
  if (settings.gate === 'stop') return []
  return [{ code: 'gate', level: 'note', message: `"gate" is "${settings.gate}", so no call is stopped.` }]
}

/** A misspelt name would silently leave that program out. */
export function checkParticipants({ adapters, livePrograms, settings }: Sync): Check[] {
  const known = [...adapters, ...livePrograms].map(({ participant }) => participant)
  return settings.participants
    .filter((name) => !known.includes(name))
    .map((name) => ({
      code: 'participants',
      level: 'problem',
      message: `The "participants" setting names ${JSON.stringify(name)}, which is unknown.`,
      fix: `Choose from ${known.join(', ')}.`,
    }))
}

/** A pattern with a slip in it would silently leave its project shared. */
function checkExclusions({ bus, disk, settings }: Sync): Check[] {
  if (settings.exclude.length === 0) return []
  const known = [...bus.sessions.all().map(({ cwd }) => cwd), ...bus.projects.all().map(({ path }) => path)]
  return settings.exclude
    .filter((pattern) => {
      const folder = expandHome(pattern, disk.home).replace(/[\\/][^\\/]*[*?{].*/s, '')
      const onDisk = [folder, ...(attempt(() => readdirSync(folder)) ?? []).map((name) => join(folder, name))]
      return ![...new Set(known), ...onDisk.filter((path) => isLocal(path) && existsSync(path))].some(
        createExclusion([pattern], disk),
      )
    })
    .map((pattern) => ({
      code: 'exclude',
      level: 'problem',
      message: `The "exclude" pattern ${JSON.stringify(pattern)} matches no folder that is known here.`,
      fix: 'Correct it, or remove it if that project is gone.',
    }))
}
