import { setImmediate, setTimeout } from 'node:timers/promises'
import type { Cursor, CursorHead, Machine, SourceAdapter } from '@agent-sync/contract'
import { cursorName, isCompressed, type Problem, type SourceFile, Survey } from './files.ts'
import { cursorFor, readForward, type ReadOptions, type ReadResult, readTail, TAIL_BYTES } from './read-file.ts'
import type { CursorStore } from './store.ts'

/** A file with a record this recent is checked at every catch-up. */
export const LIVE_MS = 12 * 3_600_000
/** More unread bytes than this are history: one process reads them, and nobody in a hurry. */
const HISTORY_BYTES = 8 * 1024 * 1024
const ROTATION_FILES = 200
const LEASE_RETRY_MS = 50

export interface Following {
  adapters: readonly SourceAdapter[]
  machine: Machine
  store: CursorStore
  /** The time by which records count as recent. Deadlines always go by the real clock. */
  now?: () => number
}

export interface CatchUpOptions {
  /** Unix milliseconds. */
  deadline?: number
  signal?: AbortSignal
  onProgress?: (progress: { doneBytes: number; totalBytes: number }) => void
}

export interface CatchUp {
  /** False if some of what was found is still unread. */
  complete: boolean
  problems: Problem[]
}

/** Reads everything that is new in every file, newest files first. */
export async function catchUpAll(
  following: Following,
  { deadline = Infinity, signal, onProgress }: CatchUpOptions = {},
): Promise<CatchUp> {
  const { store } = following
  const { files, problems } = surveyAll(following)
  const unread = changed(files, store.heads())
  const backlogs = unread.map((file) => backlog(file, store.get(file)))
  const totalBytes = backlogs.reduce((sum, bytes) => sum + bytes, 0)
  const isHistory = totalBytes > HISTORY_BYTES
  const mayGoOn = () => Date.now() < deadline && !signal?.aborted

  async function takeTurn(): Promise<boolean> {
    if (!isHistory) return mayGoOn()
    await setImmediate()
    while (mayGoOn() && !store.leaseBackfill(deadline)) await setTimeout(LEASE_RETRY_MS)
    return mayGoOn()
  }

  let doneBytes = 0
  try {
    for (const [index, file] of unread.entries()) {
      const endBytes = doneBytes + backlogs[index]!
      const between = (bytes: number) => {
        doneBytes = Math.min(doneBytes + bytes, endBytes)
        onProgress?.({ doneBytes, totalBytes })
        return takeTurn()
      }
      if (!(await takeTurn()) || !(await readFile(file, () => readForward, { store, deadline, between }, problems)))
        return { complete: false, problems }
      onProgress?.({ doneBytes: (doneBytes = endBytes), totalBytes })
    }
    return { complete: true, problems }
  } finally {
    if (isHistory) store.endBackfill()
  }
}

/**
 * Reads what is new in the live files, in the files named, and in a few hundred others. It never waits for
 * history: of a large backlog it reads the end.
 */
export async function catchUpLive(
  following: Following,
  { deadline = Infinity, paths = [] }: { deadline?: number; paths?: readonly string[] } = {},
): Promise<CatchUp & { watched: string[] }> {
  const { adapters, machine, store, now = Date.now } = following
  const liveSince = now() - LIVE_MS
  const changedSince = Math.min(liveSince, Date.now() - LIVE_MS)
  const live = store.heads(liveSince)
  const known = [...live, ...store.inRotation(Math.floor(Date.now() / 1000), ROTATION_FILES)]

  const survey = new Survey()
  for (const adapter of adapters) {
    const pathsOf = (heads: CursorHead[]) =>
      heads.filter((head) => head.participant === adapter.participant).map((head) => head.path)
    const roots = adapter.roots(machine)
    for (const path of pathsOf(known)) survey.addFile(adapter, path)
    for (const path of paths) if (roots.some((root) => path.startsWith(root))) survey.addFile(adapter, path)
    for (const folder of adapter.liveFolders?.(machine, now(), pathsOf(live)) ?? roots)
      survey.addFolder(adapter, folder, changedSince)
    survey.addTitles(adapter, machine)
  }

  const knownPaths = new Set([...known.map((head) => head.path), ...paths])
  const files = survey.files.filter((file) => knownPaths.has(file.path) || file.modifiedMs >= changedSince)
  const watched = [...survey.folders, ...live.map((head) => head.path)]
  return { ...(await readEnds(following, changed(files, known), deadline, survey.problems)), watched }
}

/** Reads enough of the files that `wanted` accepts to know whose they are and how they end. */
export function skim(following: Following, wanted: (path: string) => boolean): Promise<CatchUp> {
  const { files, problems } = surveyAll(following)
  return readEnds(
    following,
    files.filter((file) => wanted(file.path)),
    Infinity,
    problems,
  )
}

/** First the end of each file, then the gaps in those that turn out to be live. */
async function readEnds(
  { store, now = Date.now }: Following,
  files: SourceFile[],
  deadline: number,
  problems: Problem[],
): Promise<CatchUp> {
  const options = { store, deadline }

  for (const file of files) {
    if (store.get(file)?.tailStamp === file.stamp) continue
    const choose = (cursor: Cursor) => {
      const limit = cursor.forward && !cursor.tail ? HISTORY_BYTES : 2 * TAIL_BYTES
      return backlog(file, cursor) <= limit || isCompressed(file.path) ? readForward : readTail
    }
    if (Date.now() >= deadline || !(await readFile(file, choose, options, problems)))
      return { complete: false, problems }
  }

  let complete = true
  for (const file of files) {
    const cursor = store.get(file)
    if (!cursor?.tail || cursor.lastTs < now() - LIVE_MS) continue
    const isInReach = backlog(file, cursor) <= HISTORY_BYTES && Date.now() < deadline
    if (!isInReach || !(await readFile(file, () => readForward, options, problems))) complete = false
  }
  return { complete, problems }
}

/** False if time ran out. */
async function readFile(
  file: SourceFile,
  choose: (cursor: Cursor) => typeof readForward,
  options: ReadOptions,
  problems: Problem[],
): Promise<boolean> {
  let result: ReadResult = 'raced'
  while (result === 'raced') {
    const cursor = cursorFor(options.store, file)
    result = await choose(cursor)(file, cursor, options)
    if (result === 'raced' && Date.now() >= options.deadline) return false
  }
  if (typeof result === 'object')
    problems.push({ participant: file.participant, path: file.path, message: result.error })
  return result !== 'stopped'
}

function backlog(file: SourceFile, cursor: Cursor | undefined): number {
  return Math.max(0, file.size - (cursor?.forward?.checkpoint.offset ?? 0))
}

function surveyAll({ adapters, machine }: Following): Survey {
  const survey = new Survey()
  for (const adapter of adapters) survey.addEverything(adapter, machine)
  return survey
}

/** Newest first. */
function changed(files: SourceFile[], heads: CursorHead[]): SourceFile[] {
  const stamps = new Map(heads.map((head) => [cursorName(head), head.stamp]))
  return files.filter((file) => stamps.get(cursorName(file)) !== file.stamp).sort((a, b) => b.modifiedMs - a.modifiedMs)
}
