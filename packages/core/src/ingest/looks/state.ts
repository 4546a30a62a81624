// What is remembered of a folder from one look to the next. It lies in a file, which is written under the store's lock.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { removePath } from '@agent-sync/bus'
import { parseObject, pathKey } from '@agent-sync/contract'
import type { SessionRef } from '@agent-sync/contract/internal'
import { hashText } from '@agent-sync/contract/parser'
import type { Change, Look, Move } from '@agent-sync/workspace'
import type { ProcessId } from '@agent-sync/workspace/processes'
import { VERSIONS_FOLDER } from '../../model/changes.ts'
import { attempt } from '../../model/disk.ts'
import { writePrivateFile } from '../../model/files.ts'
import { writeMark } from '../../model/marks.ts'
import type { Sync } from '../../model/sync.ts'

/** The time in which a call may write. It holds no path and no command, since the call may be private. */
export interface Window extends SessionRef {
  /** The call's envelope id. */
  call: string
  /** A command may write any file, the others only those that they name. An undo records its own changes. */
  kind: 'command' | 'edit' | 'undo'
  /** The `fileHash` of each file that the call names. */
  names: string[]
  /** For an undo: the id of the version that it gives each of those files, or '' for none. */
  results?: string[]
  /** And the events that record it. */
  events?: number[]
  ts: number
  /** The same by the system's clock, which is the one that dates files. */
  atMs: number
  endedAt?: number
  /** No look came before it, or only a partial one. */
  start?: 'unseen' | 'partial'
  isPrivate?: true
  /** The call has returned, and has left a job running. */
  isDetached?: true
  /** That job or that undo, where the store knows nothing of the call. */
  process?: ProcessId
}

export interface Writer extends SessionRef {
  ts: number
}

/** Whose a change is. With no `author`, nobody's. */
export interface Authorship {
  author?: SessionRef
  call?: string
  certain: boolean
  ts: number
}

export type Found = Authorship & { key: string } & ({ change: Change } | { move: Move })

export interface FolderState {
  root: string
  /** Each file as it was last seen, less those that are private or excluded. */
  look?: Look
  /** When the whole folder was last seen. */
  lookedAt: number
  /** When a look last missed changes for good. */
  partialAt?: number
  /** When one last left changes to the next whole look, if that has not come yet. */
  laggingAt?: number
  /** The last comparison ran out of time. */
  isBehind?: boolean
  windows: Window[]
  /** Who has written each uncommitted file, by its `fileHash`. */
  writers: Record<string, Writer[] | 'private'>
  /** The writes that private sessions' records tell of, and that `writers` has taken in. */
  privateWrites?: Record<string, number>
  /** What a look found and had no time to put on the bus. */
  pending: Found[]
}

const FORMAT = 1

const folderOf = (sync: Sync) => join(sync.folder, VERSIONS_FOLDER, 'looks')
const fileOf = (sync: Sync, root: string) => join(folderOf(sync), `${fileHash(root)}.json`)
const textOf = (file: string) => attempt(() => readFileSync(file, 'utf8')) ?? ''

export function fileHash(path: string): string {
  return hashText(writeMark(pathKey(path)))
}

/** `isCurrent` tells whether another process has written the state since. A damaged state counts as none. */
export function readState(sync: Sync, root: string): { state: FolderState; isCurrent: () => boolean } {
  const file = fileOf(sync, root)
  const text = textOf(file)
  const state = parse(text) ?? { root, lookedAt: 0, windows: [], writers: {}, pending: [] }
  return { state, isCurrent: () => textOf(file) === text }
}

/** When a look last covered less than it should have, unless a later one has made up for it. */
export function partialLookAt(sync: Sync, root: string): number | undefined {
  const { laggingAt, partialAt } = readState(sync, root).state
  return laggingAt ?? partialAt
}

export function allStates(sync: Sync): FolderState[] {
  const names = attempt(() => readdirSync(folderOf(sync))) ?? []
  return names.flatMap((name) => (name.endsWith('.json') && parse(textOf(join(folderOf(sync), name)))) || [])
}

/** Call it within `bus.write`. */
export function writeState(sync: Sync, state: FolderState): void {
  writePrivateFile(fileOf(sync, state.root), JSON.stringify({ ...state, format: FORMAT }))
}

export function removeState(sync: Sync, root: string): void {
  removePath(fileOf(sync, root))
}

export function updateState(sync: Sync, root: string, update: (state: FolderState) => void, deadline?: number): void {
  sync.bus.write(() => {
    const { state } = readState(sync, root)
    update(state)
    writeState(sync, state)
  }, deadline)
}

function parse(text: string): FolderState | undefined {
  const state = parseObject(text)
  return state?.format === FORMAT ? (state as unknown as FolderState) : undefined
}
