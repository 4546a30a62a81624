import { codeOf, messageOf, type SourceAdapter } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'
import { formatDuration } from '@agent-sync/contract/internal'
import type { Problem } from '@agent-sync/follower'
import { sourceHealth } from '../queries/health.ts'
import { dataFolder } from '../settings/settings.ts'
import type { Sync } from '../sync.ts'
import type { Check } from './check.ts'
import { checkFaults, checkPlugin, checkPluginFolder } from './processes.ts'
import { checkSource } from './sources.ts'
import { lastFiring } from './traces.ts'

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
  'bad-setting': 'Correct the setting. Until then the agents get no digest and no gate.',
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
    ...sync.adapters.flatMap((adapter) => {
      const { participant } = adapter
      const source = checkSource(sync, adapter, health[participant]!, problems)
      return [
        ...source,
        ...checkFiring(sync, participant, hookedSince[participant]),
        ...checkFaults(sync.folder, participant),
      ]
    }),
    ...checkPlugin(sync.folder),
    ...checkPluginFolder(sync.machine, sync.folder),
  ]
}

/** The same for a store that could not be opened or read: why, and the checks that do not need it. */
export function diagnoseFailure(error: unknown, adapters: readonly SourceAdapter[], machine: Machine): Check[] {
  const folder = dataFolder(machine)
  return [
    failure(error),
    ...adapters.flatMap(({ participant }) => checkFaults(folder, participant)),
    ...checkPlugin(folder),
    ...checkPluginFolder(machine, folder),
  ]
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

/** Programs load their hooks when a session begins, so only a session that began later shows them to be dead. */
function checkFiring(sync: Sync, participant: string, hookedSince: number | undefined): Check[] {
  const code = 'firing'
  const firedAt = lastFiring(sync.folder, participant)
  const ago = (ts: number) => `${formatDuration(sync.now() - ts)} ago`
  const [latest] = sync.bus.sessions.list({ participants: [participant], rootsOnly: true, limit: 1 })
  const beganAt = latest?.firstTs ?? 0

  if (beganAt > Math.max(hookedSince ?? Infinity, firedAt ?? 0)) {
    const message = `A session began ${ago(beganAt)}, and no hook has run since.`
    const fix = `Run "agent-sync connect ${participant}", check that the program's settings do not turn hooks off, and restart it.`
    return [{ code, participant, level: 'problem', message, fix }]
  }
  if (firedAt) return [{ code, participant, level: 'ok', message: `A hook last ran ${ago(firedAt)}.` }]
  return hookedSince
    ? [{ code, participant, level: 'note', message: 'No hook has run yet. They start with the next session.' }]
    : []
}
