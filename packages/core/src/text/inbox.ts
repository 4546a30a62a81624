import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Key } from '@agent-sync/bus'
import { DAY_MS } from '@agent-sync/contract/internal'
import { hashText } from '@agent-sync/contract/parser'
import { readIfPresent } from '@agent-sync/workspace'
import { lastHeartbeat } from '../ingest/heartbeat.ts'
import { removePages, ROUTES_FILE, writePage } from '../model/inbox-files.ts'
import { INBOX_FOLDER } from '../model/settings.ts'
import { liveProgramsOf, type Sync } from '../model/sync.ts'
import { scopeOf } from '../model/viewer.ts'
import { folderName, writeGuides } from './inbox-guides.ts'
import { inboxPages, type Section } from './inbox-page.ts'

const WRITTEN: Key<Written> = 'inboxWritten'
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
  sections: Record<number, SectionHashes>
}

/** Of the sections that need not be worked out again while their sessions rest. */
type SectionHashes = [session: number, hash: string, isWorking: boolean][]

interface Round {
  now: Moment
  /** Absent if it was of another epoch. */
  last: Written | undefined
  deadline: number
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

  const written: Written = { ...now, ageing: [], behind: [], sections: {} }
  let rewritten = 0
  for (const project of projects) {
    const { id } = project
    const folder = join(root, folderName(project))
    let isAgeing = last?.ageing.includes(id) ?? false
    let hashes = (isNear ? (last.sections[id] ?? []) : []).filter(
      ([session, , isWorking]) => !worked.has(session) && (!isWorking || last?.minute === now.minute),
    )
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
      hashes = [...result.sections].map(([session, { text, isWorking }]) => [session, hashText(text), isWorking])
      isAgeing = result.isAgeing
      rewritten++
    }
    if (isAgeing) written.ageing.push(id)
    written.sections[id] = hashes
  }

  writeGuides(sync, root, readers, projects)
  // A page that is no longer kept up, or is of an earlier epoch, could show what has since been hidden.
  const kept = projects.filter(({ id }) => last || !written.behind.includes(id))
  removePages(root, new Set(kept.map(folderName)), readers)
  return written
}

/** Those of the sections that still stand in these pages as they were written. */
function sectionsIn(paths: readonly string[], hashes: SectionHashes): Map<number, Section> {
  const texts = new Set(paths.flatMap((path) => readIfPresent(path)?.split(/\n\n|\n(?=<)/) ?? []))
  const byHash = new Map([...texts].map((text) => [hashText(text), text]))
  return new Map(
    hashes.flatMap(([session, hash, isWorking]) => {
      const text = byHash.get(hash)
      return text === undefined ? [] : [[session, { text, isWorking }] as const]
    }),
  )
}
