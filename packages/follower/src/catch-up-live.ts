import { isWithin, pathKey } from '@agent-sync/contract'
import type { Cursor, CursorHead, FileStamp } from '@agent-sync/contract/internal'
import { type CatchUp, type Following, HISTORY_BYTES, knownIn, LIVE_MS, pathsOf, surveyAll } from './following.ts'
import { type FullPass, liveFoldersOf } from './full-pass.ts'
import { backlog, type Lane, storedCursor, takeIn } from './read-source.ts'
import { isCompressed, type Problem, type Source, TAIL_BYTES } from './source.ts'
import { Survey } from './survey.ts'

export interface LiveOptions {
  /** Unix milliseconds. */
  deadline?: number
  paths?: readonly string[]
  /** How many files that are not live to check, in rotation. */
  others?: number
  /** Files to check besides, such as those of one project's old sessions. */
  heads?: readonly FileStamp[]
  /** Of a live file with more than this unread, only the end is read. */
  maxBacklogBytes?: number
  /** Spares a look into the folders that no file has come into since. */
  pass?: FullPass | undefined
}

/**
 * Reads what is new in the live files, in the files named, and in a few hundred others. It never waits for
 * history: of a large backlog it reads the end.
 */
export async function catchUpLive(
  following: Following,
  {
    deadline = Infinity,
    paths = [],
    others = 200,
    heads = [],
    maxBacklogBytes = HISTORY_BYTES,
    pass,
  }: LiveOptions = {},
): Promise<CatchUp & { watched: string[] }> {
  const { adapters, machine, store, now = Date.now } = following
  const liveSince = now() - LIVE_MS
  const changedSince = Math.min(liveSince, Date.now() - LIVE_MS)
  const live = store.heads(liveSince)
  const known = [...live, ...heads, ...store.inRotation(Math.floor(Date.now() / 1000), others)]

  const survey = new Survey(adapters, known, { knownIn: knownIn(store) })
  for (const adapter of adapters) {
    const roots = adapter.roots(machine)
    survey.addSources(adapter, [...pathsOf(adapter, known), ...paths.filter((path) => isUnder(roots, path))])
    if (pass) survey.addChangedFolders(adapter, liveFoldersOf(pass, adapter, roots, changedSince), changedSince)
    for (const folder of adapter.liveFolders?.(machine, now(), pathsOf(adapter, live)) ?? roots)
      survey.addFolder(adapter, folder, changedSince)
    survey.addTitles(adapter, machine)
  }

  const knownPaths = new Set([...known.map((head) => head.path), ...paths])
  const files = survey.sources
    .filter((file) => knownPaths.has(file.path) || file.modifiedMs >= changedSince)
    // Only history is compressed, and its end cannot be reached without unpacking all of it.
    .filter((file) => !isCompressed(file.path) || file.size <= TAIL_BYTES)
  const hasFile = (head: CursorHead) => !adapters.some((one) => one.database && one.participant === head.participant)
  const watched = [...live.filter(hasFile).map((head) => head.path), ...survey.folders]
  return { ...(await readSurveyed(following, survey, files, deadline, maxBacklogBytes)), watched }
}

/** Reads enough of the files that `wanted` accepts to know whose they are and how they end. */
export function skim(following: Following, wanted: (path: string, modifiedMs: number) => boolean): Promise<CatchUp> {
  const survey = surveyAll(following)
  const sources = survey.sources.filter(({ path, modifiedMs }) => wanted(path, modifiedMs))
  return readSurveyed(following, survey, sources, Infinity, HISTORY_BYTES)
}

async function readSurveyed(
  following: Following,
  survey: Survey,
  sources: Source[],
  deadline: number,
  maxBacklogBytes: number,
): Promise<CatchUp> {
  const { problems, wasLocked } = survey
  const { complete } = await readEnds(following, sources, deadline, problems, maxBacklogBytes).finally(() =>
    survey.close(),
  )
  return { complete: complete && !wasLocked, problems }
}

/** First the end of each file, then the gaps in those that turn out to be live. */
async function readEnds(
  { store, now = Date.now }: Following,
  files: Source[],
  deadline: number,
  problems: Problem[],
  maxBacklogBytes: number,
): Promise<CatchUp> {
  const read = async (file: Source, chooseLane: (cursor: Cursor) => Lane) =>
    Date.now() < deadline && (await takeIn(file, chooseLane, { store, deadline, problems })) !== 'stopped'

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
function quickestLane(file: Source, cursor: Cursor): Lane {
  const maxBytes = cursor.forward && !cursor.tail ? HISTORY_BYTES : 2 * TAIL_BYTES
  return backlog(file, cursor) <= maxBytes || isCompressed(file.path) ? 'forward' : 'tail'
}

function isUnder(roots: readonly string[], path: string): boolean {
  return roots.some((root) => isWithin(pathKey(root), pathKey(path)))
}
