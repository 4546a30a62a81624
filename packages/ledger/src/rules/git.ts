// Git commands against a peer's uncommitted work in a shared checkout.
import { type Envelope, isSameSession, isWithin, lastTime } from '@agent-sync/contract'
import type { Disk } from '../disk.ts'
import { type GitScope, gitScopesOf } from '../footprint.ts'
import type { GitState } from '../shell/effects.ts'
import { overlaps, pathTarget, type Target, worktreeKey } from '../targets.ts'
import { namesFile, readsBy } from './reads.ts'
import type { Conflict, Context } from './situation.ts'
import { type Write, writesBy } from './writes.ts'

const RULES = { discard: 'discarded', stage: 'staged', commit: 'staged', switch: 'switched' } as const
/** Git keeps a commit's time in whole seconds. */
const COMMIT_TIME_MS = 1000

/** The intent throws away a peer's uncommitted work, however old, or stages it or switches under it while the peer lives. */
export function gitConflicts(context: Context): Conflict[] {
  const { intent, peers, predecessors = [], own, nowMs, fileWindowMs, disk } = context
  const scopes = gitScopesOf(intent, disk).sort(
    (a, b) => Number(b.action === 'discard') - Number(a.action === 'discard'),
  )
  if (scopes.length === 0) return []
  const history = gitHistory(context)
  const reads = readsBy(own, disk).filter(({ id }) => id !== intent.id)

  function isAtRisk(scope: GitScope, evidence: Envelope, write: Write): boolean {
    const { target, atMs } = write
    if (!reaches(scope, target, disk)) return false
    if (scope.action !== 'discard' && (predecessors.includes(evidence) || !isLive(evidence, context))) return false
    // A bare `git commit` takes only what has been staged.
    if (scope.action === 'commit' && history.stagedAt(write) === undefined) return false
    // Naming a file that one has read since is a choice, not an accident.
    const isNamed = scope.action !== 'discard' && scope.key === target.key
    if (isNamed && reads.some((read) => read.atMs > atMs && namesFile(read, target))) return false

    const state = disk.gitState?.(target.pattern ? target.key : target.path)
    if (state === undefined) return scope.hits.length > 0 && nowMs - atMs < fileWindowMs && !history.isCommitted(write)
    if (write.isPending) return scope.hits.includes(state === 'committed' ? 'modified' : state)
    return scope.hits.includes(state) && !(state === 'modified' && history.isCommitted(write))
  }

  return [...peers, ...predecessors].flatMap((evidence) =>
    writesBy(evidence, nowMs, disk).flatMap((write): Conflict[] => {
      const scope = !write.isDisposable && scopes.find((each) => isAtRisk(each, evidence, write))
      return scope ? [{ rule: RULES[scope.action], evidence, subject: write.target.path }] : []
    }),
  )
}

/** Whether the git call applies to the file. It leaves a nested worktree or repository alone unless it recurses. */
export function reaches(scope: GitScope, target: Target, disk: Disk): boolean {
  if (!overlaps(scope, target)) return false
  if (scope.except.some((skipped) => isWithin(skipped.key, target.key) && overlaps(skipped, target))) return false
  const tree = worktreeKey(target, disk)
  if (tree === undefined || scope.nested === 'also') return true
  return scope.nested === 'only' ? tree !== scope.root : isWithin(tree, scope.key)
}

/** Whether the git call would hit an uncommitted file that `claimed` covers. */
export function hitsUncommitted(scope: GitScope, claimed: Target, disk: Disk): boolean {
  const isHit = (state: GitState | undefined) => (state ? scope.hits.includes(state) : scope.hits.length > 0)
  const files = disk.uncommittedIn?.(claimed.key)
  if (!files) return isHit(disk.gitState?.(claimed.key))
  return files.some(({ path, state }) => {
    const file: Target = { ...pathTarget(path, disk), isFile: true }
    return isHit(state) && overlaps(claimed, file) && reaches(scope, file, disk)
  })
}

function isLive(peer: Envelope, { peers, processes, nowMs, fileWindowMs }: Context): boolean {
  return (
    processes.isLive?.(peer) ??
    peers.some((other) => isSameSession(other, peer) && nowMs - lastTime(other) < fileWindowMs)
  )
}

/** What has been staged and committed, by git's own record where the disk gives it, and else by the commands seen. */
function gitHistory({ allEvents, disk }: Context) {
  const calls = allEvents
    .filter((event) => event.kind === 'command' && event.status === 'done' && !event.exitCode)
    .flatMap((event) => gitScopesOf(event, disk).map((scope) => ({ scope, atMs: event.ts })))
    .sort((a, b) => a.atMs - b.atMs)
  const firstAfter = (action: GitScope['action'], target: Target, sinceMs: number) =>
    calls.find(({ scope, atMs }) => scope.action === action && atMs >= sinceMs && reaches(scope, target, disk))?.atMs
  const stagedAt = ({ target, atMs }: Write) => firstAfter('stage', target, atMs)

  function isCommitted(write: Write): boolean {
    const committedAt = write.target.pattern ? undefined : disk.committedAt?.(write.target.path)
    if (committedAt !== undefined && committedAt >= write.atMs) return true
    if (committedAt !== undefined && committedAt + COMMIT_TIME_MS <= write.atMs) return false
    const staged = stagedAt(write)
    return staged !== undefined && firstAfter('commit', write.target, staged) !== undefined
  }

  return { stagedAt, isCommitted }
}
