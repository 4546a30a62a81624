import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

/** Opens every build of the module, and marks a preset folder as ours. */
export const BANNER = '// @agent-sync/delegate-coder'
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

  mkdirSync(target, { recursive: true })
  if (installed !== readFileSync(join(source, MODULE_FILE), 'utf8')) copyWhole(source, target, MODULE_FILE)
  for (const name of ['preset.yml', 'agent.cordis.yml']) {
    if (!existsSync(join(target, name))) copyWhole(source, target, name)
  }
}

function readIfPresent(file: string): string | undefined {
  return existsSync(file) ? readFileSync(file, 'utf8') : undefined
}

/** Another running DSH never sees half a file. */
function copyWhole(source: string, target: string, name: string): void {
  const staged = join(target, `.${name}.${process.pid}`)
  writeFileSync(staged, readFileSync(join(source, name)))
  renameSync(staged, join(target, name))
}
