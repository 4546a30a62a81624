import { catchUp, type Sync } from '@agent-sync/core'
import type { Freshness } from '@agent-sync/core/internal'
import { warn } from './terminal/output.ts'
import { createProgressBar } from './terminal/progress.ts'

const MAX_PROBLEMS = 5

/** Reads all that is new, with a progress bar if that takes a while. */
export async function catchUpFully(sync: Sync): Promise<Freshness> {
  const bar = createProgressBar('Indexing')
  return reportGaps(await catchUp(sync, { onProgress: bar.update }).finally(bar.clear))
}

/** Says on stderr why the answer may be incomplete. */
export function reportGaps(freshness: Freshness): Freshness {
  const { problems, behind } = freshness
  for (const { path, message } of problems.slice(0, MAX_PROBLEMS)) warn(`Cannot read ${path}: ${message}`)
  if (problems.length > MAX_PROBLEMS) warn(`${problems.length - MAX_PROBLEMS} more files cannot be read.`)
  if (behind) warn(behind)
  return freshness
}
