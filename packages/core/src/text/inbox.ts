import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Key, ProjectActivity } from '@agent-sync/bus'
import { fileName, frame, pathKey } from '@agent-sync/contract'
import { countWithin, DAY_MS, inline } from '@agent-sync/contract/internal'
import { hashText } from '@agent-sync/contract/parser'
import { readIfPresent, worktreesOf } from '@agent-sync/workspace'
import { isLocal } from '../model/disk.ts'
import { lastHeartbeat } from '../ingest/heartbeat.ts'
import { removePages, ROUTES_FILE, SIGNATURE, writeOwnFile, writePage } from '../model/inbox-files.ts'
import { INBOX_FOLDER } from '../model/settings.ts'
import { liveProgramsOf, type Sync } from '../model/sync.ts'
import { scopeOf } from '../model/viewer.ts'
import { inboxPages, MAX_INBOX_CHARS } from './inbox-page.ts'
import { HOOK_FILES } from './inbox-scripts.ts'

const WRITTEN: Key<Written> = 'inboxPages'
const ACTIVE_MS = 7 * DAY_MS
const MAX_PROJECTS = 100
/** So many are written however late it is. */
const MIN_PROJECTS = 3
/** After more, every section is worked out again. */
const MAX_CHANGES = 5000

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
  /** The projects for which there was no time. */
  behind: number[]
  /** By project. The store holds no copy of a page's text. */
  settled: Record<number, SectionHashes>
}

/** Of the sections that need not be worked out again while their sessions rest. */
type SectionHashes = [session: number, hash: string][]

interface Round {
  now: Moment
  /** Absent if it was of another epoch. */
  last: Written | undefined
  deadline: number
}

/** A folder that agents work in, and the name of its project's folder in the inbox. */
interface Route {
  folder: string
  name: string
}

/**
 * Brings the inbox in line with the store. It costs next to nothing when nothing has changed. After `deadline` (Unix
 * milliseconds), the less recent projects are left to the next call.
 */
export function refreshInbox(sync: Sync, { deadline = Infinity } = {}): void {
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
  const isFresh = last?.seq === now.seq && (last.minute === now.minute || last.ageing.length === 0)
  if (isFresh && last.behind.length === 0) return

  const written = writeInbox(sync, root, readers, { now, last, deadline })
  // If a session was hidden while its page was being written, all pages are written again.
  const isOutdated = currentEpoch() !== now.epoch
  bus.meta.set(WRITTEN, isOutdated ? undefined : written)
  if (isOutdated) refreshInbox(sync, { deadline })
}

function writeInbox(sync: Sync, root: string, readers: string[], { now, last, deadline }: Round): Written {
  const { sessions } = sync.bus
  const sinceTs = sync.now() - ACTIVE_MS
  const active = sync.bus.projects.active(sinceTs)
  const projects = active
    .filter(({ git, key, sessions: count }) => git || (count > 0 && !sync.disk.isBroad(key)))
    .slice(0, MAX_PROJECTS)
  const changed = new Set(active.filter(({ seq }) => !last || seq > last.seq).map(({ id }) => id))
  const isNear = last !== undefined && now.seq - last.seq <= MAX_CHANGES
  const worked = new Set(isNear ? sessions.changedSince(last.seq).map((session) => sessions.rootOf(session).id) : [])

  const written: Written = { ...now, ageing: [], behind: [], settled: {} }
  let rewritten = 0
  for (const project of projects) {
    const { id } = project
    const folder = join(root, folderName(project))
    let isAgeing = last?.ageing.includes(id) ?? false
    let hashes = (isNear ? (last.settled[id] ?? []) : []).filter(([session]) => !worked.has(session))
    const isOutdated =
      scopeOf(sync, project).some((one) => changed.has(one)) ||
      (isAgeing && last?.minute !== now.minute) ||
      last?.behind.includes(id) ||
      !existsSync(folder)
    if (isOutdated && rewritten >= MIN_PROJECTS && Date.now() > deadline) written.behind.push(id)
    else if (isOutdated) {
      const paths = readers.map((reader) => join(folder, `${reader}.md`))
      const result = inboxPages(sync, project, readers, sinceTs, sectionsIn(paths, hashes))
      for (const [index, reader] of readers.entries()) writePage(paths[index]!, result.pages.get(reader)!)
      hashes = [...result.settled].map(([session, text]) => [session, hashText(text)])
      isAgeing = result.isAgeing
      rewritten++
    }
    if (isAgeing) written.ageing.push(id)
    written.settled[id] = hashes
  }

  writeGuides(sync, root, readers, projects)
  // A page that is no longer kept up, or is of an earlier epoch, could show what has since been hidden.
  const kept = projects.filter(({ id }) => last || !written.behind.includes(id))
  removePages(root, new Set(kept.map(folderName)), readers)
  return written
}

/** Those of the sections that still stand in these pages as they were written. */
function sectionsIn(paths: readonly string[], hashes: SectionHashes): Map<number, string> {
  const sessionOf = new Map(hashes.map(([session, hash]) => [hash, session]))
  const texts = new Set(
    hashes.length > 0 ? paths.flatMap((path) => readIfPresent(path)?.split(/\n\n|\n(?=<)/) ?? []) : [],
  )
  return new Map(
    [...texts].flatMap((text) => {
      const session = sessionOf.get(hashText(text))
      return session === undefined ? [] : [[session, text] as const]
    }),
  )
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
