import { catchUp, type Freshness, type Sync } from '@agent-sync/core'
import { expectLongWork, LONG_READ_BYTES } from './engine.ts'
import { warn } from './terminal/output.ts'
import { createProgressBar } from './terminal/progress.ts'

const MAX_PROBLEMS = 5

/** Reads all that is new, with a progress bar if that takes a while. */
export async function catchUpFully(sync: Sync): Promise<Freshness> {
  const bar = createProgressBar('Indexing')
  function onProgress(progress: { doneBytes: number; totalBytes: number }): void {
    if (progress.totalBytes > LONG_READ_BYTES) expectLongWork()
    bar.update(progress)
  }
  return reportGaps(await catchUp(sync, { onProgress }).finally(bar.clear))
}

/** Says on stderr why the answer may be incomplete. */
export function reportGaps(freshness: Freshness): Freshness {
  const { problems, behind } = freshness
  for (const { path, message } of problems.slice(0, MAX_PROBLEMS)) warn(`Cannot read ${path}: ${message}`)
  if (problems.length > MAX_PROBLEMS) warn(`${problems.length - MAX_PROBLEMS} more files cannot be read.`)
  if (behind) warn(behind)
  return freshness
}
