import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'

/** Only the user can read what this makes, and neither another DSH nor a kill ever sees half a file. */
export function writeWhole(file: string, content: string): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
  const staged = join(dirname(file), `.${basename(file)}.${process.pid}`)
  writeFileSync(staged, content, { mode: 0o600 })
  renameSync(staged, file)
}

export function readIfPresent(file: string): string | undefined {
  return existsSync(file) ? readFileSync(file, 'utf8') : undefined
}
