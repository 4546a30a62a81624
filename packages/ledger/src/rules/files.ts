import { type Envelope, isWithin } from '@agent-sync/contract'
import { analysisOf, discardsOf, writesOf } from '../footprint.ts'
import { narrower, overlaps, type Target, worktreeKey } from '../targets.ts'
import { type Change, changesOf } from './changes.ts'
import { livenessOf } from './running.ts'
import { shows, type Sighting, sightingsOf } from './sightings.ts'
import type { Conflict, Scene } from './situation.ts'

/** A write that passed the gate has landed by then, so a later read has seen it. */
const LANDING_MS = 5000

/** The intent writes where a peer has. */
export function writeConflicts(scene: Scene): Conflict[] {
  const { intent, peers, own, nowMs, disk, thorough } = scene
  const writes = writesOf(intent, disk)
  if (writes.length === 0) return []
  const sightings = thorough ? [] : sightingsOf(own, disk).filter(({ id }) => id !== intent.id)

  function conflictsWith(evidence: Envelope, change: Change): Conflict[] {
    const disputed = writes.filter((mine) => overlaps(mine, change.target)).map((mine) => narrower(mine, change.target))
    if (disputed.length === 0) return []
    const live = change.isOutput && outputConflict(evidence, disputed[0]!, scene)
    if (live) return [live]
    if (nowMs - change.atMs >= scene.fileWindowMs || (change.isDisposable && !thorough)) return []
    return disputed
      .filter((target) => !hasSeen(sightings, target, change))
      .map((target) => ({ rule: change.isPending ? 'editing' : 'edited', evidence, subject: target.path }))
  }

  return peers.flatMap((peer) => changesOf(peer, nowMs, disk).flatMap((change) => conflictsWith(peer, change)))
}

/** The intent throws away a peer's uncommitted work. Having read it makes no difference. */
export function discardConflicts({ intent, peers, nowMs, fileWindowMs, disk }: Scene): Conflict[] {
  const discards = discardsOf(intent, disk)
  if (discards.length === 0) return []

  function isHit({ target, isPending }: Change): boolean {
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
    changesOf(evidence, nowMs, disk)
      .filter((change) => !change.isDisposable && nowMs - change.atMs < fileWindowMs && isHit(change))
      .map(({ target }): Conflict => ({ rule: 'discarded', evidence, subject: target.path })),
  )
}

/** A file that a live run prints to is being written for as long as that lasts. */
function outputConflict(evidence: Envelope, target: Target, { everyone, nowMs, disk }: Scene): Conflict | undefined {
  if (evidence.kind !== 'command') return undefined
  const states = analysisOf(evidence, disk).runs.map((run) => livenessOf(evidence, run, everyone, nowMs))
  if (states.every((state) => state === 'no')) return undefined
  return { rule: 'editing', evidence, subject: target.path, ...(!states.includes('yes') && { unsure: true }) }
}

/** Searching a whole folder does not count: the file has to be named, if only by a glob. */
function hasSeen(sightings: readonly Sighting[], disputed: Target, change: Change): boolean {
  const sinceMs = change.atMs + (change.isPending ? LANDING_MS : 0)
  return sightings.some((sighting) => sighting.atMs > sinceMs && shows(sighting, disputed))
}
