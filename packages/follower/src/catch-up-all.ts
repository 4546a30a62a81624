import { setImmediate, setTimeout } from 'node:timers/promises'
import type { FileStamp } from '@agent-sync/contract/internal'
import { type CatchUp, type Following, HISTORY_BYTES, surveyAll } from './following.ts'
import { type FullPass, fullPassOf, surveySince } from './full-pass.ts'
import { backlog, type ReadResult, storedCursor, takeIn } from './read-source.ts'
import type { Problem, Source } from './source.ts'
import type { CursorStore } from './store.ts'
import type { Survey } from './survey.ts'

const LEASE_RETRY_MS = 50
const MAX_SURVEYS = 3

export interface CatchUpOptions {
  /** Unix milliseconds. */
  deadline?: number
  signal?: AbortSignal
  onProgress?: (progress: { doneBytes: number; totalBytes: number }) => void
  /** Once every file has been read to its end, this is given what `catchUpSince` needs. */
  onFullPass?: ((pass: FullPass) => void) | undefined
}

/** Reads everything that is new in every file, newest files first. */
export async function catchUpAll(following: Following, options: CatchUpOptions = {}): Promise<CatchUp> {
  const at = Date.now()
  const { survey, ...result } = await readSurveys(following, () => surveyAll(following), options)
  if (result.complete) options.onFullPass?.(fullPassOf(following, survey, at))
  return result
}

/** The same for the files of `heads`, the live ones and the new ones. Its cost does not grow with the others. */
export async function catchUpSince(
  following: Following,
  { pass, heads, ...options }: CatchUpOptions & { pass: FullPass; heads: readonly FileStamp[] },
): Promise<CatchUp> {
  const { complete, problems } = await readSurveys(following, () => surveySince(following, pass, heads), options)
  return { complete, problems }
}

async function readSurveys({ store }: Following, takeSurvey: () => Survey, options: CatchUpOptions) {
  for (let surveys = 1; ; surveys++) {
    const survey = takeSurvey()
    const { sources, problems, wasLocked } = survey
    const result = await readAll(store, sources, problems, options).finally(() => survey.close())
    // A file that has vanished since the survey may only have moved.
    if (result !== 'gone' || surveys === MAX_SURVEYS)
      return { survey, complete: result === 'finished' && !wasLocked, problems }
  }
}

async function readAll(
  store: CursorStore,
  files: Source[],
  problems: Problem[],
  { deadline = Infinity, signal, onProgress }: CatchUpOptions,
): Promise<ReadResult> {
  const backlogs = files.map((file) => backlog(file, storedCursor(store, file)))
  const totalBytes = backlogs.reduce((sum, bytes) => sum + bytes, 0)
  const isHistory = totalBytes > HISTORY_BYTES
  const mayGoOn = () => Date.now() < deadline && !signal?.aborted
  let doneBytes = 0
  let fileEndBytes = 0

  async function takeTurn(): Promise<boolean> {
    if (!isHistory) return mayGoOn()
    await setImmediate()
    while (mayGoOn() && !store.leaseBackfill(deadline)) await setTimeout(LEASE_RETRY_MS)
    return mayGoOn()
  }

  function advance(bytes: number): void {
    doneBytes = Math.min(doneBytes + bytes, fileEndBytes)
    onProgress?.({ doneBytes, totalBytes })
  }

  function between(bytes: number): Promise<boolean> {
    advance(bytes)
    return takeTurn()
  }

  let overall: ReadResult = 'finished'
  try {
    for (const [index, file] of files.entries()) {
      if (!(await takeTurn())) return 'stopped'
      fileEndBytes += backlogs[index]!
      const result = await takeIn(file, () => 'forward', { store, deadline, problems, between })
      if (result === 'stopped') return result
      if (result === 'gone') overall = result
      advance(Infinity)
    }
    return overall
  } finally {
    if (isHistory) store.endBackfill()
  }
}
