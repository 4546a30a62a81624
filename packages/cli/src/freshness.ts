import { catchUp, catchUpSoon, type Sync, USER } from '@agent-sync/core'
import { type Freshness, isErasingDue, type ScopedRequest, scopeOfRequest } from '@agent-sync/core/internal'
import { type Context, withContext } from './context.ts'
import { warn } from './terminal/output.ts'
import { createProgressBar } from './terminal/progress.ts'

const MAX_PROBLEMS = 5

/** Reads all that is new, with a progress bar if that takes a while. */
export async function catchUpFully(sync: Sync, options?: Parameters<typeof catchUp>[1]): Promise<Freshness> {
  const bar = createProgressBar()
  return reportGaps(await catchUp(sync, { ...options, onProgress: bar.update }).finally(bar.clear))
}

/** Reads all that is new and bears on a request. */
export async function catchUpFor(
  { sync, caller }: Pick<Context, 'sync' | 'caller'>,
  request: ScopedRequest,
): Promise<Freshness> {
  const freshness = await catchUpFully(sync, { scope: scopeOfRequest(sync, caller, request), isAwaited: true })
  if (caller.participant === USER && isErasingDue(sync))
    warn('What is excluded or private is hidden, and may still be on the disk. "agent-sync index" erases it now.')
  return freshness
}

/** For a command about the present, which does not wait long for history. */
export function afterCatchUp(
  { json, ...request }: { json?: boolean } & ScopedRequest,
  work: (context: Context, freshness: Freshness) => Promise<void> | void,
): Promise<void> {
  return withContext({ json }, async (context) => {
    const { sync, caller } = context
    await work(context, reportGaps(await catchUpSoon(sync, scopeOfRequest(sync, caller, request))))
  })
}

/** Says on stderr why the answer may be incomplete. */
function reportGaps(freshness: Freshness): Freshness {
  const { problems, behind } = freshness
  for (const { path, message } of problems.slice(0, MAX_PROBLEMS)) warn(`Cannot read ${path}: ${message}`)
  if (problems.length > MAX_PROBLEMS) warn(`${problems.length - MAX_PROBLEMS} more files cannot be read.`)
  if (behind) warn(behind)
  return freshness
}
