import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { World } from './world.ts'

/** Every file under a folder, as one text. */
export function textUnder(folder: string, encoding: BufferEncoding = 'utf8'): string {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), encoding))
    .join('\n')
}

/** The bytes of the data folder: the database, its log and the inbox. */
export function bytesOnDisk(world: World): string {
  return textUnder(world.folder, 'latin1')
}
