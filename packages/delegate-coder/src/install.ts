import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { readIfPresent, writePrivateFile } from '@agent-sync/workspace'
import { BANNER } from './banner.ts'

export const MODULE_FILE = 'delegate-coder.mjs'

/**
 * Brings the module in `target` up to date and adds missing YAML files. Those that exist hold the user's settings
 * and are never rewritten. The folder gets its own copy of the code, so its sessions outlive the plugin's removal.
 */
export function installPreset(source: string, target: string): void {
  const installed = readIfPresent(join(target, MODULE_FILE))
  const rows = readIfPresent(join(target, 'agent.cordis.yml'))
  const ours = installed === undefined ? (rows?.includes(MODULE_FILE) ?? true) : installed.startsWith(BANNER)
  if (!ours) throw new Error(`${target} holds another preset. Rename that folder and restart DSH.`)

  const shipped = (name: string) => readFileSync(join(source, name), 'utf8')
  if (installed !== shipped(MODULE_FILE)) writePrivateFile(join(target, MODULE_FILE), shipped(MODULE_FILE))
  for (const name of ['preset.yml', 'agent.cordis.yml']) {
    if (!existsSync(join(target, name))) writePrivateFile(join(target, name), shipped(name))
  }
}
