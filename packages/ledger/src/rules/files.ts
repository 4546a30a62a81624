import { type Envelope, isWithin } from '@agent-sync/contract'
import { analysisOf, discardsOf, writesOf } from '../footprint.ts'
import { narrower, overlaps, type Target, worktreeKey } from '../targets.ts'
import { type Write, writesBy } from './writes.ts'
import { livenessOf } from './running.ts'
import { namesFile, type Read, readsBy } from './reads.ts'
import type { Conflict, Context } from './situation.ts'

/** A write that passed the gate is on the disk by then, so a later read has seen it. */
const WRITE_TAKES_MS = 5000

/** The intent writes where a peer has. */
export function writeConflicts(context: Context): Conflict[] {
  const { intent, peers, own, nowMs, disk, thorough } = context
  const writes = writesOf(intent, disk)
  if (writes.length === 0) return []
  const reads = thorough ? [] : readsBy(own, disk).filter(({ id }) => id !== intent.id)

  function conflictsWith(evidence: Envelope, write: Write): Conflict[] {
    const disputed = writes.filter((mine) => overlaps(mine, write.target)).map((mine) => narrower(mine, write.target))
    if (disputed.length === 0) return []
    const live = write.isOutput && outputConflict(evidence, disputed[0]!, context)
    if (live) return [live]
    if (nowMs - write.atMs >= context.fileWindowMs || (write.isDisposable && !thorough)) return []
    return disputed
      .filter((target) => !hasRead(reads, target, write))
      .map((target) => ({ rule: write.isPending ? 'editing' : 'edited', evidence, subject: target.path }))
  }

  return peers.flatMap((peer) => writesBy(peer, nowMs, disk).flatMap((write) => conflictsWith(peer, write)))
}

/** The intent throws away a peer's uncommitted work. Having read it makes no difference. */
export function discardConflicts({ intent, peers, nowMs, fileWindowMs, disk }: Context): Conflict[] {
  const discards = discardsOf(intent, disk)
  if (discards.length === 0) return []

  function isHit({ target, isPending }: Write): boolean {
    // Git leaves alone a worktree or repository that is nested in the folder.
    const tree = worktreeKey(target, disk)
    const reaching = discards.filter(
      (discard) => overlaps(discard, target) && (tree === undefined || isWithin(tree, discard.key)),
    )
    if (reaching.length === 0) return false
    const state = disk.gitState?.(target.pattern ? target.key : target.path)
    if (state === undefined) return true
    const stateAfter = isPending && state === 'committed' ? 'modified' : state
    return reaching.some(({ hits }) => hits.includes(stateAfter))
  }

  return peers.flatMap((evidence) =>
    writesBy(evidence, nowMs, disk)
      .filter((write) => !write.isDisposable && nowMs - write.atMs < fileWindowMs && isHit(write))
      .map(({ target }): Conflict => ({ rule: 'discarded', evidence, subject: target.path })),
  )
}

/** A file that a live run prints to is being written for as long as that lasts. */
function outputConflict(evidence: Envelope, target: Target, { allEvents, nowMs, disk }: Context): Conflict | undefined {
  if (evidence.kind !== 'command') return undefined
  const states = analysisOf(evidence, disk).runs.map((run) => livenessOf(evidence, run, allEvents, nowMs))
  if (states.every((state) => state === 'no')) return undefined
  return { rule: 'editing', evidence, subject: target.path, ...(!states.includes('yes') && { unsure: true }) }
}

/** Searching a whole folder does not count: the file has to be named, if only by a glob. */
function hasRead(reads: readonly Read[], disputed: Target, write: Write): boolean {
  const sinceMs = write.atMs + (write.isPending ? WRITE_TAKES_MS : 0)
  return reads.some((read) => read.atMs > sinceMs && namesFile(read, disputed))
}
