import type { Envelope } from '@agent-sync/contract'
import { analysisOf, inputsOf } from '../footprint.ts'
import { narrower, overlaps, type Target } from '../targets.ts'
import { changedLines, coverAll } from './lines.ts'
import { namesFile, readsBy } from './reads.ts'
import { doubtOf, livenessOf } from './running.ts'
import type { Conflict, Context } from './situation.ts'
import { intendedWrites, type Write, writesBy } from './writes.ts'

/** A write that passed the gate is on the disk by then, so a later read has seen it. */
const WRITE_TAKES_MS = 5000

/** The intent writes where a peer has. */
export function writeConflicts(context: Context): Conflict[] {
  const { intent, peers, own, nowMs, disk, thorough } = context
  const intended = intendedWrites(intent, disk)
  if (intended.length === 0) return []
  const reads = thorough ? [] : readsBy(own, disk).filter(({ id }) => id !== intent.id)

  /** Searching a whole folder does not count: the file has to be named, if only by a glob. */
  function hasRead(mine: Write, theirs: Write): boolean {
    const file = narrower(mine.target, theirs.target)
    const sinceMs = theirs.atMs + (theirs.isPending ? WRITE_TAKES_MS : 0)
    const later = reads.filter((read) => read.atMs > sinceMs && namesFile(read, file))
    if (later.length === 0) return false
    if (mine.mode !== 'replace' || later.some((read) => read.lines === undefined)) return true
    const shown = later.flatMap((read) => read.lines!)
    return coverAll(shown, changedLines(theirs.patch, disk.textOf?.(file.path)))
  }

  function conflictsWith(evidence: Envelope, theirs: Write): Conflict[] {
    const disputed = intended.filter((mine) => overlaps(mine.target, theirs.target))
    if (disputed.length === 0) return []
    const subjectOf = (mine: Write) => narrower(mine.target, theirs.target).path
    const live = theirs.isOutput && outputConflict(evidence, subjectOf(disputed[0]!), context)
    if (live) return [live]
    if (nowMs - theirs.atMs >= context.fileWindowMs || (theirs.isDisposable && !thorough)) return []
    return disputed
      .filter((mine) => thorough || !((mine.mode === 'append' && theirs.mode === 'append') || hasRead(mine, theirs)))
      .map((mine) => ({ rule: theirs.isPending ? 'editing' : 'edited', evidence, subject: subjectOf(mine) }))
  }

  return peers.flatMap((peer) => writesBy(peer, nowMs, disk).flatMap((write) => conflictsWith(peer, write)))
}

/** The intent changes a script or a configuration that a peer's experiment names, while that runs. */
export function inputConflicts(context: Context): Conflict[] {
  const { intent, peers, disk } = context
  const targets = intendedWrites(intent, disk).map(({ target }) => target)
  if (targets.length === 0) return []
  const disputed = (input: Target) =>
    targets.filter((mine) => overlaps(mine, input)).map((mine) => narrower(mine, input))

  return peers
    .filter((peer) => peer.kind === 'command')
    .flatMap((evidence) =>
      inputsOf(evidence, disk).flatMap(({ run, target }) =>
        disputed(target).flatMap(({ path }): Conflict[] => {
          const liveness = livenessOf(evidence, run, context)
          if (liveness === 'no') return []
          return [{ rule: 'in-use', evidence, subject: path, ...doubtOf(liveness, evidence, context) }]
        }),
      ),
    )
}

/** A file that a live run prints to is being written for as long as that lasts. */
function outputConflict(evidence: Envelope, subject: string, context: Context): Conflict | undefined {
  if (evidence.kind !== 'command') return undefined
  const states = analysisOf(evidence, context.disk).runs.map((run) => livenessOf(evidence, run, context))
  if (states.every((state) => state === 'no')) return undefined
  return {
    rule: 'editing',
    evidence,
    subject,
    ...doubtOf(states.includes('yes') ? 'yes' : 'unsure', evidence, context),
  }
}
