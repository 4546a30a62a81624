import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../root.ts'

/** The version that all packages share. */
export function readVersion(): string {
  return JSON.parse(readFileSync(join(ROOT, 'packages/cli/package.json'), 'utf8')).version
}
