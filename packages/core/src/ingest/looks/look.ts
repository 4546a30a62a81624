// One look at a folder: finds what has changed, settles whose that is, and puts it on the bus.
import { resolve } from 'node:path'
import type { Entry, StoredEvent } from '@agent-sync/bus'
import { HOUR_MS } from '@agent-sync/contract/internal'
import { idsOf } from '@agent-sync/workspace'
import { changeIn, isChange, keptVersions } from '../../model/changes.ts'
import type { Sync } from '../../model/sync.ts'
import { newKey } from '../record.ts'
import { createAuthors } from './authors.ts'
import { entryOf } from './entries.ts'
import { createSecrecy, forgetCommitted, type Secrecy } from './secrecy.ts'
import {
  fileHash,
  type FolderState,
  readState,
  updateState,
  type Window,
  writeState,
  writeStateWithEvents,
} from './state.ts'
import { survey, type Survey } from './survey.ts'
import { mayHaveChangedSince } from './times.ts'
import { endOf } from './windows.ts'

export interface LookRequest {
  /** Real paths that are covered even past the budget. */
  paths?: string[]
  /** The other files matter only if these cannot be explained without them. */
  only?: boolean
  /** Unix milliseconds. */
  deadline: number
  /** No hook waits for it, so it tries until the deadline, however many other looks come between. */
  isPatient?: boolean
  /** The window of a call that is about to run. */
  opens?: Window
  /** That of a call which has just returned, as it would be had no look come before it. */
  closes?: Window
}

const ATTEMPTS = 3
/** The share of the time that is left for storing what was found. */
const STORING_SHARE = 0.25
/** However late it is, this many changes are stored. */
const MIN_STORED = 20
/** In a folder that is too large to be seen whole, a closed window would wait for ever. */
const CLOSED_MS = HOUR_MS

/** Gives the events that it stored. The folder is read without the lock, and again if another look came between. */
export function lookAt(sync: Sync, root: string, request: LookRequest): StoredEvent[] {
  const { bus } = sync
  const { deadline, isPatient } = request
  for (let attempt = 0; (isPatient || attempt < ATTEMPTS) && (attempt === 0 || Date.now() < deadline); attempt++) {
    const { state, isCurrent } = readState(sync, root)
    const { found, unwritten } = advance(sync, state, request)
    const entries = takePending(sync, state, deadline)
    const isStored = bus.write(() => {
      if (!isCurrent()) return false
      bus.append(entries)
      for (const id of unwritten) bus.withdraw(id, id)
      if (entries.length + unwritten.length > 0) writeStateWithEvents(sync, state)
      else writeState(sync, state)
      return true
    }, deadline)
    if (isStored) return entries.flatMap(({ envelope }) => bus.events.find(envelope) ?? [])
    erasePrivateCopies(sync, found)
  }
  updateState(sync, root, (state) => giveUp(sync, state, request), deadline)
  return []
}

/** Brings `state` up to date with the folder. */
function advance(sync: Sync, state: FolderState, request: LookRequest): { found: Survey; unwritten: number[] } {
  const { paths = [], only, deadline, opens, closes } = request
  if (closes) noteReturn(state, closes)
  const secrecy = createSecrecy(sync, state)
  const ends = new Map(state.windows.map((window) => [window, endOf(sync, window)]))
  const found = survey(sync, state, {
    paths,
    only,
    hasRun: closes !== undefined,
    deadline: deadline - Math.max(0, deadline - Date.now()) * STORING_SHARE,
    home: sync.machine.home,
    store: keptVersions(sync),
    mayKeep: secrecy.mayKeep,
  })
  if (found.changes.length + found.moves.length > 0) settle(sync, state, found, { ...request, ends, secrecy })
  const unwritten = [...ends].flatMap(([window, end]) => checkUndo(sync, window, found, end !== undefined))

  const now = sync.now()
  const isDone = (window: Window, end = Infinity) =>
    end < (found.isWhole ? Infinity : now - CLOSED_MS) || (window.call === closes?.call && window.kind !== 'command')
  state.look = secrecy.strip(found.look)
  state.windows = state.windows.filter((window) => window.call !== opens?.call && !isDone(window, ends.get(window)))
  if (opens) state.windows.push({ ...opens, ts: now, atMs: Date.now(), ...(found.isPartial && { start: 'partial' }) })
  if (found.isPartial) state[found.isWhole || found.look.kind === 'paths' ? 'partialAt' : 'laggingAt'] = now
  if (found.isWhole) delete state.laggingAt
  if (found.isWhole || found.isBehind) state.isBehind = found.isBehind
  if (found.isWhole) state.lookedAt = now
  if (found.isWhole && !found.look.partial) forgetCommitted(state, found.look)
  return { found, unwritten }
}

/** An undo is recorded first, and may be killed before it writes. Gives the events of the files that it did not reach. */
function checkUndo({ bus }: Sync, window: Window, { changes, look, isWhole }: Survey, isOver: boolean): number[] {
  if (!window.events) return []
  const results = new Map(changes.map(({ path, after }) => [path, after?.id ?? '']))
  const unseen = bus.events
    .byIds(window.events)
    .filter(isChange)
    .filter(({ envelope }) => {
      const { path, after } = changeIn(envelope)
      return results.get(path) !== (after?.id ?? '')
    })
  window.events = unseen.map(({ id }) => id)
  const wasKilled = isOver && window.endedAt === undefined
  const isUnwritten = (path: string) => isWhole || !mayHaveChangedSince(look.root, path, window.atMs)
  return wasKilled ? unseen.filter(({ envelope }) => isUnwritten(envelope.path)).map(({ id }) => id) : []
}

function noteReturn(state: FolderState, closes: Window): void {
  const known = state.windows.find(({ call }) => call === closes.call)
  if (known) Object.assign(known, { endedAt: closes.endedAt, isDetached: closes.isDetached })
  else state.windows.push({ ...closes, start: 'unseen' })
}

function settle(
  sync: Sync,
  state: FolderState,
  { changes, moves, isPartial }: Survey,
  { opens, closes, ends, secrecy }: LookRequest & { ends: Map<Window, number | undefined>; secrecy: Secrecy },
): void {
  const { isPrivate } = secrecy
  const authors = createAuthors(sync, state, {
    ends,
    opening: opens?.call,
    closing: closes?.call,
    isPartial,
    isPrivate,
  })
  const leftOut = new Set(state.leftOut)
  for (const move of moves) state.pending.push({ ...authors.ofMove(), key: newKey(sync, 'checkout'), move })
  for (const change of changes) {
    const file = resolve(change.root, change.path)
    const authorship = authors.ofChange(change)
    if (!authorship || sync.isExcluded(file)) continue
    // The last look holds no private file, so such a file always seems to have changed. Only a call that names it counts.
    const window = state.windows.find(({ call }) => call === authorship.call)
    const isOwn = () => window?.names.includes(fileHash(file)) && mayHaveChangedSince(state.root, file, window.atMs)
    if (secrecy.mayKeep(file) ? leftOut.has(fileHash(file)) : !(authorship.certain && isOwn())) continue
    if (authorship.author) secrecy.addWriter(file, authorship.author, authorship.ts)
    state.pending.push({ ...authorship, key: newKey(sync, 'change'), change })
  }
}

/** A formatter can change thousands of files. The later looks store what this one has no time for. */
function takePending(sync: Sync, state: FolderState, deadline: number): Entry[] {
  const entries: Entry[] = []
  const untilMs = (Date.now() + deadline) / 2
  for (const found of state.pending) {
    if (entries.length >= MIN_STORED && Date.now() > untilMs) break
    entries.push(entryOf(sync, found))
  }
  state.pending = state.pending.slice(entries.length)
  return entries
}

/** A private call may have begun, and written, while the folder was being read. */
function erasePrivateCopies(sync: Sync, { look }: Survey): void {
  const { mayKeep } = createSecrecy(sync, readState(sync, look.root).state)
  const ids = idsOf([{ ...look, files: look.files.filter(({ path }) => !mayKeep(resolve(look.root, path))) }])
  if (ids.length > 0) keptVersions(sync)?.erase(ids)
}

function giveUp(sync: Sync, state: FolderState, { opens, closes }: LookRequest): void {
  if (closes) noteReturn(state, closes)
  if (opens) state.windows.push({ ...opens, ts: sync.now(), atMs: Date.now(), start: 'unseen' })
}
