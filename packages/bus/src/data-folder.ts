import {
  accessSync,
  chmodSync,
  closeSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  rmdirSync,
  statSync,
  unlinkSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { codeOf } from '@agent-sync/contract'
import { explainFileFault } from './faults.ts'

export const DATABASE_FILE = 'bus.sqlite'

const STICKY = 0o1000

/** SQLite gives its side files the database's mode. An existing file is never opened here: that would drop our locks. */
export function createPrivately(path: string): void {
  const folder = dirname(path)
  try {
    if (existsSync(path)) return assertWritable(folder, path)
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    if (isOurs(folder)) chmodSync(folder, 0o700)
    closeSync(openSync(path, 'wx', 0o600))
  } catch (cause) {
    const wasFirst = codeOf(cause) === 'EEXIST' && existsSync(path)
    if (!wasFirst) throw explainFileFault(cause, folder)
  }
}

/**
 * Removes a file, a link or a folder with its contents, if it is there. On Windows before Node 24.13.1, `rmSync`
 * does nothing, or aborts the process, for a path that is not ASCII, as every path is in a Chinese home folder.
 */
export function removePath(path: string): void {
  try {
    if (!lstatSync(path).isDirectory()) return unlinkSync(path)
    for (const name of readdirSync(path)) removePath(join(path, name))
    rmdirSync(path)
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error
  }
}

/** Making a shared folder such as /tmp private would lock its other users out. */
function isOurs(folder: string): boolean {
  const { mode, uid } = statSync(folder)
  return (mode & STICKY) === 0 && uid === process.getuid?.()
}

/** SQLite would open an unwritable file without complaint, and fail only at the first write. */
function assertWritable(...paths: string[]): void {
  for (const path of paths) accessSync(path, constants.W_OK)
}

/** How the name of a damaged file that a repair has kept begins. */
export const DAMAGED_PREFIX = 'bus-damaged-'

/** For `forget`: a damaged file cannot have one session erased from it, so all of it goes. */
export function removeDamagedStores(folder: string): void {
  for (const name of readdirSync(folder)) if (name.startsWith(DAMAGED_PREFIX)) removePath(join(folder, name))
}
