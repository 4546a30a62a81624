// The looks before and after a call, and at the end of its turn.
import { resolve } from 'node:path'
import type { StoredEvent } from '@agent-sync/bus'
import { isSameSession, isWithin, pathKey } from '@agent-sync/contract'
import type { SessionRef } from '@agent-sync/contract/internal'
import { processTable } from '../../model/processes.ts'
import type { Sync } from '../../model/sync.ts'
import { touchesExcluded } from '../entries.ts'
import { lookAt } from './look.ts'
import { createSecrecy } from './secrecy.ts'
import { fileHash, type FolderState, readState, updateState, type Window } from './state.ts'
import { survey } from './survey.ts'
import { mayHaveChangedSince } from './times.ts'
import { type Call, namedFiles, outlivesCall, rootsOf } from './windows.ts'

export interface LookBounds {
  /** The session's own folder. */
  folder: string
  /** Unix milliseconds. */
  deadline: number
}

export function lookBefore(sync: Sync, call: Call, { folder, deadline }: LookBounds): StoredEvent[] {
  const opens = windowOf(sync, call)
  return rootsOf(sync, call, folder).flatMap((root) => {
    if (!opens.isPrivate) return lookAt(sync, root, { ...scopeOf(sync, call, root), deadline, opens })
    updateState(sync, root, (state) => state.windows.push(opens), deadline)
    return []
  })
}

export function lookAfter(sync: Sync, call: Call, { folder, deadline }: LookBounds): StoredEvent[] {
  const ending = outlivesCall(call) ? { isDetached: true as const } : { endedAt: sync.now() }
  return rootsOf(sync, call, folder).flatMap((root) => {
    const { state } = readState(sync, root)
    const opened = state.windows.find((window) => window.call === call.id)
    const closes = { ...windowOf(sync, call), ts: state.lookedAt, atMs: state.look?.atMs ?? 0, ...opened, ...ending }
    if (!createSecrecy(sync, state).isPrivate(opened ?? windowOf(sync, call)))
      return lookAt(sync, root, { ...scopeOf(sync, call, root), deadline, closes })
    closePrivately(sync, state, withJob({ ...closes, isPrivate: true }, call), deadline, namedFiles(sync, call))
    return []
  })
}

/** Closes the windows of calls whose after-hook never came. A detached job goes on. */
export function lookAfterTurn(sync: Sync, session: SessionRef, root: string, deadline: number): StoredEvent[] {
  const isLeft = (window: Window) => isSameSession(window, session) && !window.isDetached && !window.endedAt
  const { state } = readState(sync, root)
  const left = state.windows.filter(isLeft)
  if (left.length === 0) return []
  const endedAt = sync.now()
  const hidden = left.filter(createSecrecy(sync, state).isPrivate)
  for (const window of hidden) closePrivately(sync, state, { ...window, endedAt }, deadline)
  if (hidden.length === left.length) return []
  const close = ({ windows }: FolderState) => windows.filter(isLeft).forEach((window) => (window.endedAt = endedAt))
  updateState(sync, root, close, deadline)
  return lookAt(sync, root, { deadline })
}

function windowOf(sync: Sync, call: Call): Window {
  const { participant, sessionId, id, kind } = call
  const names = namedFiles(sync, call).map(fileHash)
  const isPrivate = sync.bus.sessions.find(call)?.hidden || touchesExcluded(sync, call)
  const start = { ts: sync.now(), atMs: Date.now() }
  return { participant, sessionId, call: id, kind, names, ...start, ...(isPrivate && { isPrivate: true }) }
}

function scopeOf(sync: Sync, call: Call, root: string) {
  const paths = namedFiles(sync, call).filter((path) => path !== root && isWithin(pathKey(root), pathKey(path)))
  return { paths, only: call.kind === 'edit' }
}

/** The store knows nothing of a private call, so the job that it leaves is found now. */
function withJob(window: Window, call: Call): Window {
  if (!window.isDetached || call.kind !== 'command') return window
  const job = processTable().findCommand({ command: call.command ?? '', cwd: call.cwd, sinceMs: window.atMs })
  return job.state === 'alive' ? { ...window, process: job.process } : window
}

/** Notes which files a private call may have written, and reads none. Until that is known, its window stays. */
function closePrivately(sync: Sync, state: FolderState, window: Window, deadline: number, named: string[] = []): void {
  const options = { paths: [], deadline: (Date.now() + deadline) / 2, home: sync.machine.home }
  const found = window.kind === 'command' ? survey(sync, state, options) : undefined
  const listed = found ? [...found.changes, ...(state.look?.kind === found.look.kind ? [] : found.look.files)] : []
  const written = listed
    .map(({ path }) => resolve(state.root, path))
    .filter((file) => mayHaveChangedSince(state.root, file, window.atMs))
  const isKnown = !window.isDetached && !found?.isPartial

  function close(current: FolderState): void {
    for (const hash of [...window.names, ...written.map(fileHash)]) current.writers[hash] = 'private'
    current.windows = [...current.windows.filter(({ call }) => call !== window.call), ...(isKnown ? [] : [window])]
    const secrecy = createSecrecy(sync, current)
    // This also notes each file's identity, by which it is known under another name.
    for (const file of [...named, ...written]) secrecy.mayKeep(file)
    current.look &&= secrecy.strip(current.look)
  }
  updateState(sync, state.root, close, deadline)
}
