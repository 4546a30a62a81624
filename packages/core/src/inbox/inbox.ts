import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { ProjectActivity } from '@agent-sync/bus'
import { fileName, frame, hashText, pathKey } from '@agent-sync/contract'
import { scopeOf } from '../caller.ts'
import { writePrivateFile } from '../files.ts'
import { plain } from '../naming.ts'
import { lastHeartbeat } from '../store/record.ts'
import type { Sync } from '../sync.ts'
import { inboxPages } from './page.ts'
import { HOOK_FILES } from './scripts.ts'

const WRITTEN = 'inbox'
const ACTIVE_MS = 7 * 24 * 3_600_000
const MAX_PROJECTS = 100

interface Written {
  seq: number
  /** All that, when it changes, outdates every page. */
  edition: string
}

/** Brings the inbox in line with the store. It costs next to nothing when nothing has changed. */
export function refreshInbox(sync: Sync): void {
  const { bus } = sync
  if (sync.unwritable) return
  const root = join(sync.folder, 'inbox')
  const readers = [...new Set([...sync.settings.participants, 'dsh'])]
  const editionNow = () => JSON.stringify([bus.meta.visibility(), readers, lastHeartbeat(sync, 'dsh')])
  let written = existsSync(root) ? bus.meta.get<Written>(WRITTEN) : undefined

  // If a session was hidden while its page was being written, the page is written again.
  do {
    const now: Written = { seq: bus.meta.head(), edition: editionNow() }
    if (written?.seq === now.seq && written.edition === now.edition) return
    writeInbox(sync, root, readers, written?.edition === now.edition ? written.seq : -1)
    bus.meta.set(WRITTEN, (written = now))
  } while (written.edition !== editionNow())
}

function writeInbox(sync: Sync, root: string, readers: string[], afterSeq: number): void {
  const sinceTs = sync.now() - ACTIVE_MS
  const projects = sync.bus.projects
    .active(sinceTs)
    .filter(({ git, sessions }) => git || sessions > 0)
    .slice(0, MAX_PROJECTS)
  const changed = new Set(
    sync.bus.projects
      .active(sinceTs)
      .filter(({ seq }) => seq > afterSeq)
      .map(({ id }) => id),
  )
  for (const project of projects.filter((candidate) => scopeOf(sync, candidate).some((id) => changed.has(id)))) {
    for (const [reader, page] of inboxPages(sync, project, readers, sinceTs))
      writePrivateFile(join(root, folderName(project), `${reader}.md`), page)
  }

  const folders = projects.flatMap((project) =>
    foldersOf(sync, project).map((folder) => ({ folder, name: folderName(project) })),
  )
  writePrivateFile(
    join(root, 'projects.tsv'),
    folders.map(({ folder, name }) => `${pathKey(folder)}\t${name}\n`).join(''),
  )
  for (const reader of readers) writePrivateFile(join(root, `${reader}.md`), signpost(root, reader, folders))
  for (const [name, text] of Object.entries(HOOK_FILES))
    writePrivateFile(join(sync.folder, 'hooks', name), text, { executable: name.endsWith('.sh') })
  removeOthers(root, new Set(projects.map(folderName)), readers)
}

function signpost(root: string, reader: string, folders: { folder: string; name: string }[]): string {
  const lines = folders
    .map(({ folder, name }) => `- ${plain(folder, 300)} → ${join(root, name, `${reader}.md`)}`)
    .sort()
  const intro =
    'Find the folder that you work in, or the nearest one above it, and read the file beside it: it says what other agents did there. The other files are about other projects; leave them alone. If your folder is not listed, no agent has worked there lately.'
  return `${frame(['# agent-sync inbox', '', intro, '', ...lines].join('\n'))}\n`
}

/** The project's own folder and its linked worktrees. */
function foldersOf({ disk }: Sync, { path }: ProjectActivity): string[] {
  return [path, ...disk.linkedWorktrees(path)].filter((folder) => !/[\t\n]/.test(folder))
}

function folderName({ path, key }: ProjectActivity): string {
  const name = fileName(path)
    .replace(/[^\p{L}\p{N}_-]+/gu, '-')
    .replace(/^-|-$/g, '')
  return `${Array.from(name).slice(0, 40).join('') || 'project'}-${hashText(key).slice(0, 8)}`
}

/** A page that is no longer kept up could show what has since been hidden. */
function removeOthers(root: string, kept: Set<string>, readers: string[]): void {
  for (const entry of readdirSync(root, { withFileTypes: true }).filter((candidate) => candidate.isDirectory())) {
    const folder = join(root, entry.name)
    const stale = kept.has(entry.name)
      ? readdirSync(folder).filter((name) => name.endsWith('.md') && !readers.includes(name.slice(0, -3)))
      : ['']
    for (const name of stale) rmSync(join(folder, name), { recursive: true, force: true })
  }
}
