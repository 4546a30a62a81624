import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'

/**
 * Replaces a file in the data folder at one stroke, for its owner's eyes only. The same text is not written again.
 * The libraries that do this install signal handlers, which would change how a host process lives and dies.
 */
export function writePrivateFile(path: string, text: string, { executable = false } = {}): void {
  if (existsSync(path) && readFileSync(path, 'utf8') === text) return
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  const draft = `${path}.${Math.random().toString(36).slice(2)}.tmp`
  try {
    writeFileSync(draft, text, { mode: executable ? 0o700 : 0o600 })
    renameSync(draft, path)
  } finally {
    rmSync(draft, { force: true })
  }
}
