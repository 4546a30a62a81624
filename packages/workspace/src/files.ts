import { mkdirSync, readdirSync, readFileSync, statSync, unlinkSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { attempt, isGone } from '@agent-sync/contract/internal'
import stubbornFs from 'stubborn-fs'

/** Windows refuses to replace a file while a reader or a virus scanner has it open. */
const RENAME_WAIT_MS = 500

/**
 * Replaces a file at one stroke, for its owner's eyes only. The same text is not written again.
 * The libraries that do this install signal handlers, which would change how a host process lives and dies.
 */
export function writePrivateFile(path: string, text: string, { executable = false } = {}): void {
  if (readIfPresent(path) === text) return
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  const draft = `${path}.${randomName()}.tmp`
  try {
    writeFileSync(draft, text, { mode: executable ? 0o700 : 0o600 })
    stubbornFs.retry.renameSync({ timeout: RENAME_WAIT_MS })(draft, path)
  } catch (error) {
    attempt(() => unlinkSync(draft))
    throw error
  }
}

export function readIfPresent(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8')
  } catch (error) {
    if (isGone(error)) return undefined
    throw error
  }
}

/** Empty unless the path is a readable, plain file: reading a FIFO would wait for ever. */
export function plainText(file: string): string {
  return attempt(() => statSync(file, { throwIfNoEntry: false })?.isFile() && readFileSync(file, 'utf8')) || ''
}

/** Empty if the folder cannot be read. */
export function namesIn(folder: string): string[] {
  return attempt(() => readdirSync(folder)) ?? []
}

export function randomName(): string {
  return Math.random().toString(36).slice(2)
}
