import type { StoredEvent } from '@agent-sync/bus'
import { type Draft, type Envelope, lastTime } from '@agent-sync/contract'
import { isWindowsPath, lazily } from '@agent-sync/contract/internal'
import { findConflicts, writtenKeys } from '@agent-sync/ledger'
import { traitsOf } from '@agent-sync/ledger/shell'
import { partialLookAt } from '../ingest/looks/state.ts'
import { sealAs } from '../ingest/record.ts'
import { isAuthorless } from '../model/changes.ts'
import { MARKED_MS, withFolders, writeMark } from '../model/marks.ts'
import { createPeerTest } from '../model/peers.ts'
import type { Sync } from '../model/sync.ts'
import { ownIds, type Viewer } from '../model/viewer.ts'
import { editOf } from './candidates.ts'
import { type Finding, findingsFor } from './findings.ts'
import { type GitDisk, savedAt, withGit } from './git.ts'
import { absolutePaths, type Targets } from './targets.ts'

/** Something that a check could not see into. */
export type Gap =
  | { kind: 'unexplained'; path: string; savedAt: number; command: StoredEvent }
  | { kind: 'partial'; at: number }
  | { kind: 'excluded' | 'unparsed' }

const MAX_COMMANDS = 500
const MAX_FILES = 100
/** A file's time and its call's record may differ by this much. */
const MTIME_SLACK_MS = 2000

/** Every peer edit, claim and same command in the window, and what may be missing from them. */
export function inspect(sync: Sync, viewer: Viewer, targets: Targets): { findings: Finding[]; gaps: Gap[] } {
  const { caller } = viewer
  const { command } = targets
  const call = { key: 'check', ts: sync.now() }
  const shell = isWindowsPath(caller.cwd) ? 'powershell' : undefined
  const paths = absolutePaths(sync, caller, targets)
  // Unlike an edit's, a claim's paths may be folders and globs.
  const drafts: Draft[] = [{ ...call, kind: 'claim', paths, expiresAt: call.ts }]
  if (command) drafts.push({ ...call, kind: 'command', status: 'running', command, shell })

  const disk = withGit(sync.disk)
  const intents = drafts.map((draft) => sealAs(sync, caller, draft))
  const gaps = intents.flatMap((intent) => unexplainedSaves(sync, viewer, intent, disk))
  if ([...paths, ...(command ? [caller.cwd] : [])].some(sync.isExcluded)) gaps.push({ kind: 'excluded' })
  const roots = new Set(paths.map((path) => sync.disk.worktreeOf(path) ?? viewer.project.path))
  const at = Math.max(0, ...[...roots].map((root) => partialLookAt(sync, root) ?? 0))
  if (call.ts - at < sync.settings.fileWindowMs) gaps.push({ kind: 'partial', at })
  if (command && traitsOf({ command, cwd: caller.cwd, shell }).steps.length === 0) gaps.push({ kind: 'unparsed' })
  return { findings: intents.flatMap((intent) => findingsFor(sync, viewer, intent, { disk, thorough: true })), gaps }
}

/** Files that were saved with no record of who did it, after a peer began a command that may write. */
function unexplainedSaves(sync: Sync, viewer: Viewer, intent: Envelope, disk: GitDisk): Gap[] {
  const { events } = sync.bus
  const nowMs = sync.now()
  const { fileWindowMs } = sync.settings
  const sinceTs = nowMs - fileWindowMs
  const keys = writtenKeys(intent, disk)
  const writerBefore = createWriterFinder(sync, viewer, sinceTs)
  const isMeant = (path: string) => {
    const situation = { intent, peers: [editOf([path], nowMs)], own: [], nowMs, fileWindowMs, commandWindowMs: 0 }
    return findConflicts({ ...situation, disk, thorough: true }).length > 0
  }
  const savedIn = (folder: string) => (writerBefore(Infinity) ? disk.savedSince(folder, sinceTs).filter(isMeant) : [])
  const saved = keys.filter(disk.exists).flatMap((key) => (savedAt(key) ? key : savedIn(key)))
  return [...new Set(saved)].slice(0, MAX_FILES).flatMap((path): Gap[] => {
    const atMs = savedAt(path) ?? 0
    if (atMs < sinceTs) return []
    const marks = writtenKeys(editOf([path]), disk)
      .flatMap(withFolders)
      .map(writeMark)
    const isExplained = events
      .marked({ marks }, { kinds: ['edit', 'command', 'change'], sinceTs })
      .map(({ envelope }) => envelope)
      .filter((write) => !isAuthorless(write) && !('status' in write && write.status === 'denied'))
      .some((write) => lastTime(write) >= atMs - MTIME_SLACK_MS)
    const command = !isExplained && writerBefore(atMs + MTIME_SLACK_MS)
    return command ? [{ kind: 'unexplained', path, savedAt: atMs, command }] : []
  })
}

/** Finds the last command that a peer began before a time and that may have written since `sinceTs`. */
function createWriterFinder(sync: Sync, viewer: Viewer, sinceTs: number) {
  const isPeers = createPeerTest(sync, viewer)
  const peers = { projects: viewer.projects, exceptSessions: ownIds(viewer) }
  const commands = lazily(() =>
    sync.bus.events
      .search({ ...peers, kinds: ['command'], sinceTs: sinceTs - MARKED_MS, limit: MAX_COMMANDS })
      .filter(
        ({ envelope: call }) => call.status === 'running' || (call.status !== 'denied' && lastTime(call) >= sinceTs),
      ),
  )
  return (ts: number) =>
    commands().find((event) => event.envelope.ts <= ts && traitsOf(event.envelope).mayWrite && isPeers(event))
}
