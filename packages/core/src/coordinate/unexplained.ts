// Files that were saved or removed with no record of who did it, after a peer began a command that may write.
import { readdirSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { StoredEvent } from '@agent-sync/bus'
import { type Envelope, type EnvelopeOf, lastTime, pathKey } from '@agent-sync/contract'
import { attempt, lazily } from '@agent-sync/contract/internal'
import { findConflicts, writtenKeys } from '@agent-sync/ledger'
import { traitsOf } from '@agent-sync/ledger/shell'
import { createSecrecy, type Secrecy } from '../ingest/looks/secrecy.ts'
import { readState } from '../ingest/looks/state.ts'
import { rootOf } from '../ingest/looks/windows.ts'
import { isAuthorless } from '../model/changes.ts'
import { MARKED_MS, withFolders, writeMark } from '../model/marks.ts'
import { createPeerTest } from '../model/peers.ts'
import type { Sync } from '../model/sync.ts'
import { ownIds, type Viewer } from '../model/viewer.ts'
import { editOf } from './candidates.ts'
import { type GitDisk, savedAt } from './git.ts'

export interface UnexplainedSave {
  kind: 'unexplained'
  path: string
  /** For a file that is gone, the last time at which it can have been removed. */
  savedAt: number
  isGone: boolean
  command: StoredEvent
}

const MAX_COMMANDS = 500
const MAX_FILES = 100
const MAX_WALKED = 2000
/** A file's time and its call's record may differ by this much. */
const MTIME_SLACK_MS = 2000

export function unexplainedSaves(sync: Sync, viewer: Viewer, intent: Envelope, disk: GitDisk): UnexplainedSave[] {
  const nowMs = sync.now()
  const { fileWindowMs } = sync.settings
  const sinceTs = nowMs - fileWindowMs
  const writerBefore = createWriterFinder(sync, viewer, sinceTs)
  const isShared = createPrivacyTest(sync, viewer)

  function isMeant(path: string): boolean {
    const situation = { intent, peers: [editOf([path], nowMs)], own: [], nowMs, fileWindowMs, commandWindowMs: 0 }
    return findConflicts({ ...situation, disk, thorough: true }).length > 0
  }

  function filesAt(key: string): string[] {
    if (savedAt(key)) return [key]
    if (changedAt(key) < sinceTs && !disk.exists(key)) return []
    if (!writerBefore(Infinity)) return []
    const listed = (disk.uncommittedIn(key) ?? []).filter(({ state }) => state === 'modified').map(({ path }) => path)
    const files = disk.exists(key) ? [...listed, ...disk.savedSince(key, sinceTs), ...filesIn(key, disk)] : listed
    return files.filter((path) => changedAt(path) >= sinceTs && isMeant(path))
  }

  function isExplained(path: string, atMs: number): boolean {
    const marks = writtenKeys(editOf([path]), disk)
      .flatMap(withFolders)
      .map(writeMark)
    return sync.bus.events
      .marked({ marks }, { kinds: ['edit', 'command', 'change'], sinceTs: sinceTs - MARKED_MS })
      .map(({ envelope }) => envelope)
      .filter((write) => !isAuthorless(write) && !('status' in write && write.status === 'denied'))
      .some((write) => lastTime(write) >= atMs - MTIME_SLACK_MS || (!disk.exists(path) && mayRemove(write)))
  }

  return [...new Set(writtenKeys(intent, disk).flatMap(filesAt))].slice(0, MAX_FILES).flatMap((path) => {
    const atMs = changedAt(path)
    const command = atMs >= sinceTs && !isExplained(path, atMs) && writerBefore(atMs + MTIME_SLACK_MS)
    if (!command || !isShared(path)) return []
    return { kind: 'unexplained', path, savedAt: atMs, isGone: !disk.exists(path), command }
  })
}

function mayRemove(write: EnvelopeOf<'edit' | 'command' | 'change'>): boolean {
  return write.kind === 'command' || (write.kind === 'change' ? !write.after : write.removed !== undefined)
}

/** For a file that is gone, when its folder last changed. */
function changedAt(path: string): number {
  return savedAt(path) ?? attempt(() => statSync(dirname(path)).mtimeMs) ?? 0
}

/** Shallow ones first, committed or not. What git ignores is left out, unless it ignores the folder itself. */
function filesIn(top: string, disk: GitDisk): string[] {
  const states = disk.uncommittedIn(top) ?? []
  const ignored = new Set(states.flatMap(({ path, state }) => (state === 'ignored' ? pathKey(path) : [])))
  const [folders, files] = [[top], [] as string[]]
  for (const folder of folders)
    for (const entry of attempt(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
      const path = join(folder, entry.name)
      if (folders.length + files.length > MAX_WALKED) return files
      if (entry.name !== '.git' && !ignored.has(pathKey(path))) (entry.isDirectory() ? folders : files).push(path)
    }
  return files
}

/** A file that a private session has written is not named. */
function createPrivacyTest(sync: Sync, { caller }: Viewer): (path: string) => boolean {
  const secrecies = new Map<string, Secrecy>()
  return (path) => {
    const root = rootOf(sync, path, caller.cwd) ?? caller.cwd
    if (!secrecies.has(root)) secrecies.set(root, createSecrecy(sync, readState(sync, root).state))
    return secrecies.get(root)!.mayKeep(path)
  }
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
