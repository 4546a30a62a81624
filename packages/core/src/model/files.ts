import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { removePath } from '@agent-sync/bus'
import stubbornFs from 'stubborn-fs'

/** Windows refuses to replace a file while a reader or a virus scanner has it open. */
const RENAME_WAIT_MS = 500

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
    stubbornFs.retry.renameSync({ timeout: RENAME_WAIT_MS })(draft, path)
  } finally {
    removePath(draft)
  }
}
