import { type Envelope, isWithin } from '@agent-sync/contract'
import { analysisOf, discardsOf, readsOf, writesOf } from '../footprint.ts'
import { narrower, overlaps, type Target, worktreeKey } from '../targets.ts'
import { type Change, changesOf } from './changes.ts'
import { livenessOf } from './running.ts'
import type { Conflict, Scene } from './situation.ts'

/** A write that passed the gate has landed by then, so a later read has seen it. */
const LANDING_MS = 5000

/** The intent writes where a peer has. */
export function writeConflicts(scene: Scene): Conflict[] {
  const { intent, peers, nowMs, disk } = scene
  const writes = writesOf(intent, disk)
  if (writes.length === 0) return []
  let sightings: Sighting[] | undefined

  return peers.flatMap((evidence) =>
    changesOf(evidence, nowMs, disk).flatMap((change): Conflict[] => {
      const disputed = writes
        .filter((mine) => overlaps(mine, change.target))
        .map((mine) => narrower(mine, change.target))
      if (disputed.length === 0) return []
      const live = change.isOutput && outputConflict(evidence, disputed[0]!, scene)
      if (live) return [live]
      if (nowMs - change.atMs >= scene.fileWindowMs || (change.isDisposable && !scene.thorough)) return []
      return disputed
        .filter((target) => scene.thorough || !hasSeen((sightings ??= sightingsOf(scene)), target, change))
        .map((target) => ({ rule: change.isPending ? 'editing' : 'edited', evidence, subject: target.path }))
    }),
  )
}

/** The intent throws away a peer's uncommitted work. Having read it makes no difference. */
export function discardConflicts({ intent, peers, nowMs, fileWindowMs, disk }: Scene): Conflict[] {
  const discards = discardsOf(intent, disk)
  if (discards.length === 0) return []
  const hits = (discard: Target, target: Target) => {
    if (!overlaps(discard, target)) return false
    // Git leaves alone a worktree or repository that is nested in the folder.
    const tree = worktreeKey(target, disk)
    return tree === undefined || isWithin(tree, discard.key)
  }
  return peers.flatMap((evidence) =>
    changesOf(evidence, nowMs, disk)
      .filter((change) => !change.isDisposable && nowMs - change.atMs < fileWindowMs)
      .filter(({ target }) => discards.some((discard) => hits(discard, target)))
      .filter(({ target, isPending }) => isPending || !disk.isCommitted?.(target.path))
      .map(({ target }): Conflict => ({ rule: 'discarded', evidence, subject: target.path })),
  )
}

/** A file that a live run prints to is being written for as long as that lasts. */
function outputConflict(evidence: Envelope, target: Target, { peers, nowMs, disk }: Scene): Conflict | undefined {
  if (evidence.kind !== 'command') return undefined
  const states = analysisOf(evidence, disk).runs.map((run) => livenessOf(evidence, run, peers, nowMs))
  if (states.every((state) => state === 'no')) return undefined
  return { rule: 'editing', evidence, subject: target.path, ...(!states.includes('yes') && { unsure: true }) }
}

/** A moment at which the caller's family knew what a file held. */
interface Sighting {
  target: Target
  atMs: number
}

function sightingsOf({ intent, own, nowMs, disk }: Scene): Sighting[] {
  return own.flatMap((envelope) => {
    if (envelope.id === intent.id || !('status' in envelope)) return []
    if (envelope.status === 'denied' || envelope.status === 'failed') return []
    const written = envelope.status === 'done' ? changesOf(envelope, nowMs, disk) : []
    return [...readsOf(envelope, disk).map((target) => ({ target, atMs: envelope.ts })), ...written]
  })
}

/** Searching a whole folder does not count: the file has to be named, if only by a glob. */
function hasSeen(sightings: readonly Sighting[], disputed: Target, change: Change): boolean {
  const sinceMs = change.atMs + (change.isPending ? LANDING_MS : 0)
  return sightings.some(({ target, atMs }) => {
    if (atMs <= sinceMs) return false
    if (!target.pattern) return target.key === disputed.key && !disputed.pattern
    return target.key !== disputed.key && overlaps(target, { ...disputed, isFile: true })
  })
}
