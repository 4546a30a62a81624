// A file that a private session has written is neither read nor named until it has been committed.
import { lstatSync } from 'node:fs'
import { resolve } from 'node:path'
import { modeAt, type ModeHistory, shares } from '@agent-sync/bus'
import { isSameSession } from '@agent-sync/contract'
import { attempt, type SessionRef } from '@agent-sync/contract/internal'
import type { Look } from '@agent-sync/workspace'
import { KEPT_MS } from '../../model/changes.ts'
import type { Sync } from '../../model/sync.ts'
import { fileHash, type FolderState, type Window, type Writer } from './state.ts'
import { mayHaveChangedSince } from './times.ts'

export type Secrecy = ReturnType<typeof createSecrecy>

/** It notes in `state` what it finds to be private. */
export function createSecrecy(sync: Sync, state: FolderState) {
  const { bus } = sync
  // Such a session may have no hooks.
  const privateWrites = bus.events.privateWrites(Math.max(sync.now() - KEPT_MS, bus.privacy.forgottenBefore()))
  for (const [hash, ts] of Object.entries(privateWrites))
    if (state.privateWrites?.[hash] !== ts) state.writers[hash] = 'private'
  state.privateWrites = privateWrites
  const policies = new Map<string, { isHidden: boolean; history: ModeHistory }>()

  function policyOf({ participant, sessionId }: SessionRef) {
    const key = `${participant}:${sessionId}`
    if (!policies.has(key)) {
      const session = bus.sessions.find({ participant, sessionId })
      policies.set(key, { isHidden: Boolean(session?.hidden), history: session ? bus.privacy.history(session) : [] })
    }
    return policies.get(key)!
  }

  /** A session can go private, or be forgotten, after it has written. */
  function wasShared(writer: Writer): boolean {
    const { isHidden, history } = policyOf(writer)
    return !isHidden && shares(modeAt(history, writer.ts))
  }

  function isPrivate(window: Window): boolean {
    const wentPrivate = policyOf(window).history.some(({ ts, mode }) => ts > window.ts && !shares(mode))
    return window.isPrivate === true || wentPrivate || !wasShared(window)
  }

  const privateWindows = state.windows.filter(isPrivate)
  const mayHaveWritten = (window: Window, file: string, hash: string) =>
    window.names.includes(hash) || (window.kind === 'command' && mayHaveChangedSince(state.root, file, window.atMs))

  const isShared = (writers: FolderState['writers'][string] = []) => writers !== 'private' && writers.every(wasShared)
  const hasSecrets = privateWindows.length > 0 || !Object.values(state.writers).every(isShared)

  function mayKeep(file: string): boolean {
    if (sync.isExcluded(file)) return false
    if (!hasSecrets) return true
    const hash = fileHash(file)
    if (privateWindows.some((window) => mayHaveWritten(window, file, hash))) state.writers[hash] = 'private'
    const identity = identityOf(file)
    const underOldName = state.writers[state.privateFiles?.[identity] ?? '']
    if (isShared(state.writers[hash]) && !isShared(underOldName)) state.writers[hash] = underOldName!
    if (isShared(state.writers[hash])) return true
    if (identity) (state.privateFiles ??= {})[identity] = hash
    return false
  }

  return {
    isPrivate,
    mayKeep,

    /** Whether a session that shared when it wrote the file no longer does. Its lines are in its peers' versions too. */
    hasLostWriter(file: string): boolean {
      const writers = hasSecrets ? state.writers[fileHash(file)] : undefined
      return writers !== 'private' && !isShared(writers)
    },

    addWriter(file: string, { participant, sessionId }: SessionRef, ts: number): void {
      const hash = fileHash(file)
      const writers = state.writers[hash] ?? []
      const writer = { participant, sessionId, ts }
      if (writers === 'private') return
      state.writers[hash] = [...writers.filter((other) => !isSameSession(other, writer) || !wasShared(other)), writer]
    },

    /** The look as it may be stored. */
    strip(look: Look): Look {
      if (!hasSecrets && !state.leftOut?.length && sync.settings.exclude.length === 0) return look
      const leftOut = new Set(state.leftOut)
      function isShown(path: string): boolean {
        const file = resolve(look.root, path)
        const isKept = mayKeep(file)
        if (!isKept) leftOut.add(fileHash(file))
        else if (leftOut.size > 0) leftOut.delete(fileHash(file))
        return isKept
      }
      const isIncluded = (path: string) => !sync.isExcluded(resolve(look.root, path))
      const [files, missing] = [look.files.filter(({ path }) => isShown(path)), look.missing.filter(isShown)]
      state.leftOut = [...leftOut]
      return {
        ...look,
        files,
        missing,
        ignored: look.ignored.filter(isIncluded),
        unread: look.unread.filter(isIncluded),
      }
    },
  }
}

/** Drops the writers of the files that are clean now, unless a stash may bring their lines back. */
export function forgetCommitted(state: FolderState, { root, files, missing, heads }: Look): void {
  const written = Object.keys(state.writers)
  const stashes = heads.flatMap((head) => head.stashes).map((id) => [id, state.stashes?.[id] ?? written] as const)
  state.stashes = Object.fromEntries(stashes)
  if (written.length === 0 && !state.leftOut?.length) return
  const listed = [...files.map(({ path }) => path), ...missing].map((path) => fileHash(resolve(root, path)))
  const uncommitted = new Set([...listed, ...Object.values(state.stashes).flat()])
  state.writers = Object.fromEntries(Object.entries(state.writers).filter(([hash]) => uncommitted.has(hash)))
  state.leftOut &&= state.leftOut.filter((hash) => uncommitted.has(hash))
  state.privateFiles &&= Object.fromEntries(
    Object.entries(state.privateFiles).filter(([, hash]) => uncommitted.has(hash)),
  )
}

/** An inode's number alone is soon given to another file. Empty when there is no file. */
function identityOf(file: string): string {
  const stats = attempt(() => lstatSync(file, { bigint: true }))
  return stats ? `${stats.ino} ${stats.birthtimeNs}` : ''
}
