import { isWithin, pathKey } from '@agent-sync/contract'
import type { Cursor, CursorHead } from '@agent-sync/contract/internal'
import { TAIL_BYTES } from './batches.ts'
import { isCompressed, type Problem, type SourceFile, Survey } from './files.ts'
import { type CatchUp, type Following, HISTORY_BYTES, surveyAll } from './following.ts'
import { backlog, type Lane, readFile, storedCursor } from './read-file.ts'

/** A file with a record this recent is checked at every catch-up. */
export const LIVE_MS = 12 * 3_600_000

export interface LiveOptions {
  /** Unix milliseconds. */
  deadline?: number
  paths?: readonly string[]
  /** How many files that are not live to check, in rotation. */
  others?: number
  /** Files to check besides, such as those of one project's old sessions. */
  heads?: readonly CursorHead[]
  /** Of a live file with more than this unread, only the end is read. */
  maxBacklogBytes?: number
}

/**
 * Reads what is new in the live files, in the files named, and in a few hundred others. It never waits for
 * history: of a large backlog it reads the end.
 */
export async function catchUpLive(
  following: Following,
  { deadline = Infinity, paths = [], others = 200, heads = [], maxBacklogBytes = HISTORY_BYTES }: LiveOptions = {},
): Promise<CatchUp & { watched: string[] }> {
  const { adapters, machine, store, now = Date.now } = following
  const liveSince = now() - LIVE_MS
  const changedSince = Math.min(liveSince, Date.now() - LIVE_MS)
  const live = store.heads(liveSince)
  const known = [...live, ...heads, ...store.inRotation(Math.floor(Date.now() / 1000), others)]

  const survey = new Survey(adapters, known)
  for (const adapter of adapters) {
    const pathsOf = (some: CursorHead[]) =>
      some.filter((head) => head.participant === adapter.participant).map((head) => head.path)
    const roots = adapter.roots(machine)
    for (const path of pathsOf(known)) survey.addFile(adapter, path)
    for (const path of paths) if (isUnder(roots, path)) survey.addFile(adapter, path)
    for (const folder of adapter.liveFolders?.(machine, now(), pathsOf(live)) ?? roots)
      survey.addFolder(adapter, folder, changedSince)
    survey.addTitles(adapter, machine)
  }

  const knownPaths = new Set([...known.map((head) => head.path), ...paths])
  const files = survey.files
    .filter((file) => knownPaths.has(file.path) || file.modifiedMs >= changedSince)
    // Only history is compressed, and its end cannot be reached without unpacking all of it.
    .filter((file) => !isCompressed(file.path) || file.size <= TAIL_BYTES)
  const watched = [...live.map((head) => head.path), ...survey.folders]
  return { ...(await readEnds(following, files, deadline, survey.problems, maxBacklogBytes)), watched }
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
  maxBacklogBytes = HISTORY_BYTES,
): Promise<CatchUp> {
  const read = async (file: SourceFile, chooseLane: (cursor: Cursor) => Lane) =>
    Date.now() < deadline && (await readFile(file, chooseLane, { store, deadline, problems })) !== 'stopped'

  for (const file of files) {
    const cursor = storedCursor(store, file)
    if (cursor?.tailStamp === file.stamp && cursor.path === file.path) continue
    if (!(await read(file, (current) => quickestLane(file, current)))) return { complete: false, problems }
  }

  let complete = true
  for (const file of files) {
    const cursor = storedCursor(store, file)
    if (!cursor?.tail || cursor.lastTs < now() - LIVE_MS) continue
    if (backlog(file, cursor) > maxBacklogBytes || !(await read(file, () => 'forward'))) complete = false
  }
  return { complete, problems }
}

/** A file that is being followed is worth keeping free of gaps. */
function quickestLane(file: SourceFile, cursor: Cursor): Lane {
  const maxBytes = cursor.forward && !cursor.tail ? HISTORY_BYTES : 2 * TAIL_BYTES
  return backlog(file, cursor) <= maxBytes || isCompressed(file.path) ? 'forward' : 'tail'
}

function isUnder(roots: readonly string[], path: string): boolean {
  return roots.some((root) => isWithin(pathKey(root), pathKey(path)))
}
