import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Key, ProjectActivity } from '@agent-sync/bus'
import { fileName, frame, pathKey } from '@agent-sync/contract'
import { countWithin, inline } from '@agent-sync/contract/internal'
import { hashText } from '@agent-sync/contract/parser'
import { worktreesOf } from '@agent-sync/workspace'
import { isLocal } from '../model/disk.ts'
import { lastHeartbeat } from '../ingest/heartbeat.ts'
import { removePages, ROUTES_FILE, SIGNATURE, writeOwnFile, writePage } from '../model/inbox-files.ts'
import { INBOX_FOLDER } from '../model/settings.ts'
import { liveProgramsOf, type Sync } from '../model/sync.ts'
import { scopeOf } from '../model/viewer.ts'
import { inboxPages, MAX_INBOX_CHARS } from './inbox-page.ts'
import { HOOK_FILES } from './inbox-scripts.ts'

const WRITTEN: Key<Written> = 'inbox'
const ACTIVE_MS = 7 * 24 * 3_600_000
const MAX_PROJECTS = 100

/** The moment that the inbox shows. */
interface Moment {
  seq: number
  minute: number
  /** When this changes, every page is written again. */
  epoch: string
}

interface Written extends Moment {
  /** The projects whose pages show a live claim or a working session, and so can go stale with no new event. */
  ageing: number[]
}

/** A folder that agents work in, and the name of its project's folder in the inbox. */
interface Route {
  folder: string
  name: string
}

/** Brings the inbox in line with the store. It costs next to nothing when nothing has changed. */
export function refreshInbox(sync: Sync): void {
  const { bus } = sync
  if (sync.unwritable || sync.settingsFault) return
  const root = join(sync.folder, INBOX_FOLDER)
  const live = liveProgramsOf(sync).map(({ participant }) => participant)
  // A reader's name becomes a file's.
  const readers = [...new Set([...sync.settings.participants, ...live])].filter((name) => /^[\w-]+$/.test(name))
  const currentEpoch = () =>
    JSON.stringify([bus.meta.visibility(), readers, live.map((name) => lastHeartbeat(sync, name))])
  const now: Moment = { seq: bus.meta.head(), minute: Math.floor(sync.now() / 60_000), epoch: currentEpoch() }

  const stored = existsSync(join(root, ROUTES_FILE)) ? bus.meta.get(WRITTEN) : undefined
  const last = stored?.epoch === now.epoch ? stored : undefined
  if (last?.seq === now.seq && (last.minute === now.minute || last.ageing.length === 0)) return

  const ageing = writeInbox(sync, root, readers, now, last)
  // If a session was hidden while its page was being written, all pages are written again.
  const isOutdated = currentEpoch() !== now.epoch
  bus.meta.set(WRITTEN, isOutdated ? undefined : { ...now, ageing })
  if (isOutdated) refreshInbox(sync)
}

/** Returns the projects whose pages are ageing. */
function writeInbox(sync: Sync, root: string, readers: string[], now: Moment, last: Written | undefined): number[] {
  const sinceTs = sync.now() - ACTIVE_MS
  const active = sync.bus.projects.active(sinceTs)
  const projects = active
    .filter(({ git, key, sessions }) => git || (sessions > 0 && !sync.disk.isBroad(key)))
    .slice(0, MAX_PROJECTS)
  const changed = new Set(active.filter(({ seq }) => !last || seq > last.seq).map(({ id }) => id))

  const ageing: number[] = []
  for (const project of projects) {
    const folder = join(root, folderName(project))
    let isAgeing = last?.ageing.includes(project.id) ?? false
    const isOutdated = scopeOf(sync, project).some((id) => changed.has(id)) || (isAgeing && last?.minute !== now.minute)
    if (isOutdated || !existsSync(folder)) {
      const written = inboxPages(sync, project, readers, sinceTs)
      for (const [reader, page] of written.pages) writePage(join(folder, `${reader}.md`), page)
      isAgeing = written.isAgeing
    }
    if (isAgeing) ageing.push(project.id)
  }

  writeGuides(sync, root, readers, projects)
  // A page that is no longer kept up could show what has since been hidden.
  removePages(root, new Set(projects.map(folderName)), readers)
  return ageing
}

/** Writes the index, signposts and scripts that lead a reader to its project's page. */
function writeGuides(sync: Sync, root: string, readers: string[], projects: ProjectActivity[]): void {
  const routes = projects.flatMap((project) => routesTo(sync, project))
  const table = routes.map(({ folder, name }) => `${pathKey(folder)}\t${name}\n`)
  const hooks = join(sync.folder, 'hooks')
  writeOwnFile(join(root, ROUTES_FILE), `# ${SIGNATURE}\n${table.sort().join('')}`)
  for (const reader of readers) writePage(join(root, `${reader}.md`), signpost(root, hooks, reader, routes))
  for (const [name, text] of Object.entries(HOOK_FILES))
    writeOwnFile(join(hooks, name), text, { executable: name.endsWith('.sh') })
}

/** `routes` come latest first. They are shown sorted, so that not even their order tells of activity. */
function signpost(root: string, hooks: string, reader: string, routes: Route[]): string {
  const lines = routes.map(({ folder, name }) => `- ${inline(folder, 300)} → ${join(name, `${reader}.md`)}`)
  const intro = [
    '# agent-sync inbox',
    'Find the folder that you work in below, or the project that it lies in, and read the file beside it: it says what other agents did there. The other files are about other projects; leave them alone.',
    `The files are under ${root}`,
  ].join('\n\n')
  const cut = `Not all folders are listed. If yours is not, run read-inbox.sh or read-inbox.ps1 from ${hooks} in it, with the argument ${reader}.`
  const whole = 'If your folder is not listed, no agent has worked there lately.'

  const shown = countWithin(lines, MAX_INBOX_CHARS - frame(`${intro}\n\n\n\n${cut}\n`).length)
  const parts = [intro, lines.slice(0, shown).sort().join('\n'), shown < lines.length ? cut : whole]
  return `${frame(parts.filter(Boolean).join('\n\n'))}\n`
}

/** The project's own folder and its linked worktrees. */
function routesTo(sync: Sync, project: ProjectActivity): Route[] {
  return [project.path, ...(project.git && isLocal(project.path) ? worktreesOf(project.path) : [])]
    .filter((folder) => !/[\t\n]/.test(folder) && !sync.isExcluded(folder))
    .map((folder) => ({ folder, name: folderName(project) }))
}

/** In ASCII, so that a link to it survives any code page. */
function folderName({ path, key }: ProjectActivity): string {
  const name = fileName(path)
    .replace(/[^\w-]+/g, '-')
    .replace(/^-|-$/g, '')
  return `${name.slice(0, 40) || 'project'}-${hashText(key).slice(0, 8)}`
}
