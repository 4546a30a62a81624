// What the plugin, the hooks and the MCP servers say of themselves. None of this needs the database.
import { join } from 'node:path'
import { asString, asTime, oneLine, pathKey } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'
import { formatDuration } from '@agent-sync/contract/internal'
import { dataFolder } from '../settings/settings.ts'
import type { Check } from './check.ts'
import { lastFault, lastFiring, readFault, readTrace } from './traces.ts'

const FAULT_SHOWN_MS = 86_400_000
/** A start that has taken longer has stalled, or its process has died. */
const START_MS = 60_000
const PLUGIN = 'dsh'

const ago = (ts: number) => `${formatDuration(Date.now() - ts)} ago`

/** A fault is a problem until a hook has run well after it. */
export function checkFaults(folder: string, participant: string): Check[] {
  const fault = lastFault(folder, participant)
  if (!fault || Date.now() - fault.at > FAULT_SHOWN_MS) return []
  const message = `${fault.where} failed ${ago(fault.at)}, and let the agent go on: ${fault.message}`
  if ((lastFiring(folder, participant) ?? 0) > fault.at + 1)
    return [{ code: 'fault', participant, level: 'note', message: `${message} Hooks have run well since.` }]
  const fix = 'Mend what the message names, then send the agent a prompt. If it comes back, report it.'
  return [{ code: 'fault', participant, level: 'problem', message, fix }]
}

export function checkPlugin(folder: string): Check[] {
  const boot = readTrace(join(folder, 'boot.json'))
  const fault = readFault(join(folder, 'last-error.json'))
  const startedAt = asTime(boot?.at) ?? 0
  const checks: Check[] = []
  const fix = 'Mend what the message names, then restart DSH. If it comes back, report it with last-error.json.'

  if (!boot)
    checks.push({ code: 'plugin-boot', level: 'note', message: 'The plugin has never started with this data folder.' })
  else if (boot.state === 'running') {
    const version = oneLine(asString(boot.version) ?? '', 40)
    checks.push({ code: 'plugin-boot', level: 'ok', message: `The plugin ${version} last started ${ago(startedAt)}.` })
  } else if (boot.state === 'starting' && Date.now() - startedAt < START_MS)
    checks.push({ code: 'plugin-boot', level: 'note', message: 'The plugin is starting.' })
  else if (!fault)
    checks.push({
      code: 'plugin-boot',
      level: 'problem',
      message: `The plugin's start ${ago(startedAt)} did not finish.`,
      fix: 'Restart DSH.',
    })

  if (fault?.code === 'late') {
    const message = `The plugin let a step go on without its answer ${ago(fault.at)}: ${fault.message}`
    checks.push({ code: 'plugin-fault', level: 'note', message })
  } else if (fault) {
    const isCurrent = boot?.state !== 'running' || Date.now() - fault.at < FAULT_SHOWN_MS
    const message = `The plugin failed at "${fault.where}" ${ago(fault.at)}: ${fault.message}`
    checks.push({ code: 'plugin-fault', level: isCurrent ? 'problem' : 'note', message, fix })
  }
  return checks.map((check) => ({ participant: PLUGIN, ...check }))
}

/** A plugin that does not have this process's variables, or has a `baseDir`, shares nothing with it. */
export function checkPluginFolder(machine: Machine, folder: string): Check[] {
  const candidates = [folder, dataFolder(machine), dataFolder({ ...machine, env: { DSH_HOME: machine.env.DSH_HOME } })]
  const [latest] = candidates
    .map((place) => ({ place, boot: readTrace(join(place, 'boot.json')) }))
    .flatMap(({ place, boot }) => (boot ? { used: asString(boot.baseDir) ?? place, at: asTime(boot.at) ?? 0 } : []))
    .sort((a, b) => b.at - a.at)
  if (!latest || pathKey(latest.used) === pathKey(folder)) return []
  return [
    {
      code: 'data-folder',
      participant: PLUGIN,
      level: 'problem',
      message: `The plugin last used ${latest.used}, and this process uses ${folder}.`,
      fix: 'Set AGENT_SYNC_HOME to the same folder for both, or drop it and the plugin\'s "baseDir". Then run "agent-sync connect" and restart DSH.',
    },
  ]
}
