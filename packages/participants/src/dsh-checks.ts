// What the DSH plugin says of itself. None of this needs the database.
import { join } from 'node:path'
import { asNumber, asString, asTime, oneLine, pathKey } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'
import { ago, DAY_MS } from '@agent-sync/contract/internal'
import { dataFolder } from '@agent-sync/core'
import { type Check, readFault, readReport, STORE_FORMAT } from '@agent-sync/core/internal'
import { BOOT_FILE, DSH, ERROR_FILE } from './dsh.ts'

const FAULT_SHOWN_MS = DAY_MS

/** A start that has taken longer has stalled, or its process has died. */
const START_MS = 60_000

export function checkPlugin(machine: Machine, folder: string): Check[] {
  const outdated = checkPluginAge(folder)
  return [...(outdated.length > 0 ? outdated : checkBoot(folder)), ...checkFolder(machine, folder)]
}

/** A plugin that is older than the store's format cannot open it. DSH then runs, but is not synced. */
export function checkPluginAge(folder: string): Check[] {
  const boot = readReport(join(folder, BOOT_FILE))
  if (!boot || (asNumber(boot.storeFormat) ?? 1) >= STORE_FORMAT) return []
  const message = 'The DSH plugin that last started is older than the store, so DSH is not synced.'
  const fix = 'Run "agent-sync connect dsh", then restart DSH.'
  return [{ code: 'plugin-outdated', participant: DSH.participant, level: 'problem', message, fix }]
}

function checkBoot(folder: string): Check[] {
  const boot = readReport(join(folder, BOOT_FILE))
  const fault = readFault(join(folder, ERROR_FILE))
  const startedAt = asTime(boot?.at) ?? 0
  const checks: Check[] = []
  const fix = 'Mend what the message names, then restart DSH. If it comes back, report it with last-error.json.'

  if (!boot)
    checks.push({ code: 'plugin-boot', level: 'note', message: 'The plugin has never started with this data folder.' })
  else if (boot.state === 'running') {
    const version = oneLine(asString(boot.version) ?? '', 40)
    checks.push({
      code: 'plugin-boot',
      level: 'ok',
      message: `The plugin ${version} last started ${ago(startedAt, Date.now())}.`,
    })
  } else if (boot.state === 'starting' && Date.now() - startedAt < START_MS)
    checks.push({ code: 'plugin-boot', level: 'note', message: 'The plugin is starting.' })
  else if (!fault)
    checks.push({
      code: 'plugin-boot',
      level: 'problem',
      message: `The plugin's start ${ago(startedAt, Date.now())} did not finish.`,
      fix: 'Restart DSH.',
    })

  if (fault?.code === 'late') {
    const message = `The plugin let a step go on without its answer ${ago(fault.at, Date.now())}: ${fault.message}`
    checks.push({ code: 'plugin-fault', level: 'note', message })
  } else if (fault) {
    const isCurrent = boot?.state !== 'running' || Date.now() - fault.at < FAULT_SHOWN_MS
    const message = `The plugin failed at "${fault.where}" ${ago(fault.at, Date.now())}: ${fault.message}`
    checks.push({ code: 'plugin-fault', level: isCurrent ? 'problem' : 'note', message, fix })
  }
  return checks.map((check) => ({ participant: DSH.participant, ...check }))
}

/** A plugin that does not have this process's variables, or has a `baseDir`, shares nothing with it. */
function checkFolder(machine: Machine, folder: string): Check[] {
  const candidates = [folder, dataFolder(machine), dataFolder({ ...machine, env: { DSH_HOME: machine.env.DSH_HOME } })]
  const [latest] = candidates
    .map((place) => ({ place, boot: readReport(join(place, BOOT_FILE)) }))
    .flatMap(({ place, boot }) => (boot ? { used: asString(boot.baseDir) ?? place, at: asTime(boot.at) ?? 0 } : []))
    .sort((a, b) => b.at - a.at)
  if (!latest || pathKey(latest.used) === pathKey(folder)) return []
  return [
    {
      code: 'data-folder',
      participant: DSH.participant,
      level: 'problem',
      message: `The plugin last used ${latest.used}, and this process uses ${folder}.`,
      fix: 'Set AGENT_SYNC_HOME to the same folder for both, or drop it and the plugin\'s "baseDir". Then run "agent-sync connect" and restart DSH.',
    },
  ]
}
