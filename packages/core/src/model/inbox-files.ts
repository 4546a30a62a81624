// The data folder may be one in which the person has an `inbox/` or a `hooks/`. A file is ours only by how it begins.
import { existsSync, readdirSync, rmdirSync } from 'node:fs'
import { join } from 'node:path'
import { removePath } from '@agent-sync/bus'
import { frame } from '@agent-sync/contract'
import { attempt } from '@agent-sync/contract/internal'
import { readIfPresent, writePrivateFile } from '@agent-sync/workspace'

/** Stands in the first lines of each file that is not a page. */
export const SIGNATURE = 'Written by agent-sync, which replaces any change.'
export const ROUTES_FILE = 'projects.tsv'

const PAGE_START = frame('\0').split('\0')[0]!
const PROJECT_FOLDER = /-[\da-z]{2,8}$/

/** Without a byte order mark, Windows PowerShell 5.1 reads a file in the local code page. */
export function writePage(path: string, text: string): void {
  writeOwnFile(path, `\ufeff${text}`)
}

function isPage(text: string): boolean {
  return text.trimStart().startsWith(PAGE_START)
}

/** Leaves somebody else's file of that name as it is. */
export function writeOwnFile(path: string, text: string, options?: { executable: boolean }): void {
  const found = readIfPresent(path)
  if (!found || isPage(found) || found.slice(0, 100).includes(SIGNATURE)) writePrivateFile(path, text, options)
}

/** Removes our pages, but for those of these readers in the inbox itself and in these projects' folders. */
export function removePages(root: string, keptFolders = new Set<string>(), readers: readonly string[] = []): void {
  if (!existsSync(root)) return
  removePagesIn(root, readers)
  for (const entry of readdirSync(root, { withFileTypes: true })) {
    if (!entry.isDirectory() || !PROJECT_FOLDER.test(entry.name)) continue
    const folder = join(root, entry.name)
    const removed = removePagesIn(folder, keptFolders.has(entry.name) ? readers : [])
    // It may hold more.
    if (removed > 0) attempt(() => rmdirSync(folder))
  }
}

function removePagesIn(folder: string, keptReaders: readonly string[]): number {
  const pages = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /\.md(?:\.\w+\.tmp)?$/.test(entry.name))
    .filter(({ name }) => !keptReaders.some((reader) => name.startsWith(`${reader}.md`)))
    .map(({ name }) => join(folder, name))
    .filter((path) => isPage(readIfPresent(path) ?? ''))
  for (const path of pages) removePath(path)
  return pages.length
}

/** Removes all that tells of a project. The next refresh writes the inbox again. */
export function clearInbox(root: string): void {
  removePages(root)
  const routes = join(root, ROUTES_FILE)
  if (readIfPresent(routes)?.startsWith(`# ${SIGNATURE}`)) removePath(routes)
}
