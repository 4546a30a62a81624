// What is remembered of a folder from one look to the next. It lies in a file, which is written under the store's lock.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Key, removePath } from '@agent-sync/bus'
import { parseObject, pathKey } from '@agent-sync/contract'
import { attempt, type SessionRef } from '@agent-sync/contract/internal'
import { hashText } from '@agent-sync/contract/parser'
import { type Change, type Look, type Move, writePrivateFile } from '@agent-sync/workspace'
import type { ProcessId } from '@agent-sync/workspace/processes'
import { VERSIONS_FOLDER } from '../../model/changes.ts'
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
  /** And the events that record it, until a look has seen their result. */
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

export type Found = Authorship & { key: string } & ({ change: Change; undoes?: string[] } | { move: Move })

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
  /** The `fileHash` of each private file, by its identity on the disk, which outlasts a rename. */
  privateFiles?: Record<string, string>
  /** The `fileHash` of each uncommitted file that `look` lacks. Should it be shared again, its change is unknown. */
  leftOut?: string[]
  /** The stashes that the last whole look saw, each with the `fileHash` of the written files that it may hold. */
  stashes?: Record<string, string[]>
  /** The writes that private sessions' records tell of, and that `writers` has taken in. */
  privateWrites?: Record<string, number>
  /** What a look found and had no time to put on the bus. */
  pending: Found[]
}

/** A file is written before the store commits. Until that commit is counted, the state from `before` it holds. */
interface StateFile extends FolderState {
  format: number
  awaits?: { commit: number; before: FolderState } | undefined
}

const FORMAT = 1

const folderOf = (sync: Sync) => join(sync.folder, VERSIONS_FOLDER, 'looks')
const fileOf = (sync: Sync, root: string) => join(folderOf(sync), `${fileHash(root)}.json`)
const commitsOf = (root: string): Key<number> => `looks:${fileHash(root)}`
const textOf = (file: string) => attempt(() => readFileSync(file, 'utf8')) ?? ''

export function fileHash(path: string): string {
  return hashText(writeMark(pathKey(path)))
}

/** `isCurrent` tells whether another process has written the state since. A damaged state counts as none. */
export function readState(sync: Sync, root: string): { state: FolderState; isCurrent: () => boolean } {
  const file = fileOf(sync, root)
  const text = textOf(file)
  const commits = countCommits(sync, root)
  const state = inForce(parse(text), commits) ?? { root, lookedAt: 0, windows: [], writers: {}, pending: [] }
  return { state, isCurrent: () => textOf(file) === text && countCommits(sync, root) === commits }
}

/** When a look last covered less than it should have, unless a later one has made up for it. */
export function partialLookAt(sync: Sync, root: string): number | undefined {
  const { laggingAt, partialAt } = readState(sync, root).state
  return laggingAt ?? partialAt
}

/** Call it within `bus.write`. It removes the drafts that killed processes have left. */
export function allStates(sync: Sync): FolderState[] {
  const names = attempt(() => readdirSync(folderOf(sync))) ?? []
  return names.flatMap((name) => {
    const file = join(folderOf(sync), name)
    if (!name.endsWith('.json')) removePath(file)
    const stored = parse(textOf(file))
    return (stored && inForce(stored, countCommits(sync, stored.root))) ?? []
  })
}

/** Call it within `bus.write`. */
export function writeState(sync: Sync, state: FolderState, awaits?: StateFile['awaits']): void {
  writePrivateFile(fileOf(sync, state.root), JSON.stringify({ ...state, format: FORMAT, awaits }))
}

/** The same for a state that goes with events: if their write is not committed, the earlier state stays in force. */
export function writeStateWithEvents(sync: Sync, state: FolderState): void {
  const { root } = state
  const commit = countCommits(sync, root) + 1
  writeState(sync, state, { commit, before: readState(sync, root).state })
  sync.bus.meta.set(commitsOf(root), commit)
}

export function removeState(sync: Sync, root: string): void {
  removePath(fileOf(sync, root))
  sync.bus.meta.set(commitsOf(root), undefined)
}

export function updateState(sync: Sync, root: string, update: (state: FolderState) => void, deadline?: number): void {
  sync.bus.write(() => {
    const { state } = readState(sync, root)
    update(state)
    writeState(sync, state)
  }, deadline)
}

function countCommits({ bus }: Sync, root: string): number {
  return bus.meta.get(commitsOf(root)) ?? 0
}

function inForce(stored: StateFile | undefined, commits: number): FolderState | undefined {
  if (!stored) return undefined
  const { awaits, ...state } = stored
  return awaits && awaits.commit > commits ? awaits.before : state
}

function parse(text: string): StateFile | undefined {
  const state = parseObject(text)
  return state?.format === FORMAT ? (state as unknown as StateFile) : undefined
}
