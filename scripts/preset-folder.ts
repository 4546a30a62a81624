import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

/**
 * Makes the folder that users copy, from the built delegate-coder package. DSH finds the card of a plugin that is
 * named by its path in the nearest manifest, so the folder gets one.
 */
export function writePresetFolder(packageFolder: string, target: string): void {
  const { name, version, dsh } = JSON.parse(readFileSync(join(packageFolder, 'package.json'), 'utf8'))
  const exports = { '.': './plugin.mjs', './client': './client.cjs', './package.json': './package.json' }
  cpSync(join(packageFolder, 'dist/preset'), target, { recursive: true })
  writeFileSync(join(target, 'package.json'), JSON.stringify({ name, version, exports, dsh }, null, 2))
}
