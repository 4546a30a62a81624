// Finds the other sessions' events that may stand in an intent's way. Most intents touch nothing of anybody's.
import type { EventFilter, StoredEvent } from '@agent-sync/bus'
import { type Envelope, lastTime } from '@agent-sync/contract'
import { type Footprint, type Processes, writtenKeys } from '@agent-sync/ledger'
import { inputMark, MARKED_MS, runMark, withFolders, writeMark } from '../model/marks.ts'
import { stillRuns } from '../model/peers.ts'
import type { Sync } from '../model/sync.ts'
import { ownIds, type Viewer } from '../model/viewer.ts'
import { type GitDisk, savedAt } from './git.ts'

/** An edit that has just passed the gate counts, however short the windows are. */
const MIN_WINDOW_MS = 60_000
const MAX_OLD_FILES = 200
/** A call that saved a file began at most this long before. */
const SAVING_MS = 60_000
const MAX_CALLS_PER_SAVE = 50

export function candidatesFor(
  sync: Sync,
  viewer: Viewer,
  { writes, discards, gitPaths, runs }: Footprint,
  { disk, processes }: { disk: GitDisk; processes: Required<Processes> },
): StoredEvent[] {
  const { events } = sync.bus
  const gitKeys = [...discards, ...gitPaths]
  if (writes.length + gitKeys.length + runs.length === 0) return []
  const now = sync.now()
  const windowMs = Math.max(sync.settings.fileWindowMs, sync.settings.commandWindowMs, MIN_WINDOW_MS)
  // Whom a session hears from filters its news, not its gate.
  const others = { exceptSessions: ownIds(viewer) }
  const sinceTs = now - Math.max(MARKED_MS, windowMs)

  const [written, read] = [overlapping([...writes, ...gitKeys], writeMark), overlapping(writes, inputMark)]
  const marks = [...written.marks, ...read.marks, ...runs.map(runMark)]
  const touching = events.marked({ marks, prefixes: [...written.prefixes, ...read.prefixes] }, { ...others, sinceTs })
  const matters = (event: StoredEvent) =>
    now - lastTime(event.envelope) < windowMs || event.envelope.kind === 'claim' || stillRuns(sync, event, processes)
  // Uncommitted work does not age.
  const recent = gitKeys.length > 0 ? touching : touching.filter(matters)
  const older = discards.flatMap((key) => olderWritesIn(sync, key, disk, { ...others, beforeTs: sinceTs }))
  return withoutRepeats([...new Map([...older, ...recent].map((event) => [event.id, event])).values()], disk)
}

/** The marks of these paths, of the folders above them and of what lies in them. */
function overlapping(keys: readonly string[], markOf: (key: string) => string) {
  return { marks: [...new Set(keys.flatMap(withFolders))].map(markOf), prefixes: keys.map((key) => markOf(`${key}/`)) }
}

/**
 * Earlier calls that wrote what is still uncommitted in a folder. Marks last a month, and history that is indexed
 * late has none, so each file's own time also says where to look.
 */
function olderWritesIn(sync: Sync, folder: string, disk: GitDisk, filter: EventFilter & { beforeTs: number }) {
  const { events, projects, sessions } = sync.bus
  const project = projects.find(sync.disk.projectOf(folder).key)
  const hasHistory = project && sessions.list({ projects: [project.id] }).some((s) => s.firstTs! < filter.beforeTs)
  if (!hasHistory) return []

  const paths = (disk.uncommittedIn(folder) ?? []).map(({ path }) => path)
  const marks = writtenKeys(editOf(paths), disk).map(writeMark)
  const saves = paths.flatMap((path) => savedAt(path) ?? []).filter((atMs) => atMs < filter.beforeTs + SAVING_MS)
  const periods = [...new Set(saves.map((atMs) => Math.floor(atMs / SAVING_MS)))].slice(0, MAX_OLD_FILES)
  const aroundSaves = periods.flatMap((period) =>
    events.search({
      ...filter,
      projects: [project.id],
      kinds: ['edit', 'command', 'change'],
      sinceTs: (period - 1) * SAVING_MS,
      beforeTs: (period + 2) * SAVING_MS,
      limit: MAX_CALLS_PER_SAVE,
    }),
  )
  return [...aroundSaves, ...events.marked({ marks }, { ...filter, sinceTs: 0 })]
}

/** An edit of these files by nobody, for asking the ledger about them. */
export function editOf(paths: string[], ts = 0): Envelope {
  return { kind: 'edit', id: '', participant: '', sessionId: '', sourceId: '', cwd: '', ts, status: 'done', paths }
}

/** A change that its call names would stop a session a second time, and one with no author stops nobody. */
function withoutRepeats(events: StoredEvent[], disk: GitDisk): StoredEvent[] {
  const calls = new Map(events.map(({ envelope }) => [envelope.id, envelope]))
  const named = new Map<Envelope, Set<string>>()
  return events.filter(({ envelope }) => {
    if (envelope.kind !== 'change') return true
    if (envelope.call === undefined) return envelope.certain
    const call = calls.get(envelope.call)
    if (!call || !('status' in call) || call.status !== 'done' || (call.kind === 'command' && call.exitCode))
      return true
    if (!named.has(call)) named.set(call, new Set(writtenKeys(call, disk)))
    return !named.get(call)!.has(writtenKeys(envelope, disk)[0]!)
  })
}
