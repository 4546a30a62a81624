import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import writeFileAtomic from 'write-file-atomic'

export const INBOX_FOLDER = 'inbox'

/** Replaces a file in the data folder at one stroke, for its owner's eyes only. The same text is not written again. */
export function writePrivateFile(path: string, text: string, { executable = false } = {}): void {
  if (existsSync(path) && readFileSync(path, 'utf8') === text) return
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  writeFileAtomic.sync(path, text, { mode: executable ? 0o700 : 0o600, fsync: false })
}
