import { type Envelope, type EnvelopeOf, lastTime } from '@agent-sync/contract'
import { analysisOf, writesOf } from '../footprint.ts'
import type { Disk } from '../disk.ts'
import type { Target } from '../targets.ts'
import { isDisposable } from './conventions.ts'

/** A command that failed after this long was killed on its way, and may have written by then. */
const STARTED_MS = 1000

/** One path that an edit or a command changed, or is about to. */
export interface Write {
  target: Target
  atMs: number
  /** It passed the gate, and may not have been written yet. */
  isPending: boolean
  /** A run's output goes there. */
  isOutput: boolean
  isDisposable: boolean
}

const PENDING_MS = 60_000

export function writesBy(envelope: Envelope, nowMs: number, disk: Disk): Write[] {
  if (envelope.kind !== 'edit' && envelope.kind !== 'command') return []
  const isPending = envelope.status === 'running' && nowMs - envelope.ts < PENDING_MS
  if (envelope.kind === 'command') return shellWrites(envelope, isPending, disk)

  const wrote = envelope.status === 'done' || (envelope.status === 'failed' && envelope.partial)
  if (!wrote && !isPending) return []
  const atMs = lastTime(envelope)
  return writesOf(envelope, disk).map((target) => ({ target, atMs, isPending, isOutput: false, isDisposable: false }))
}

function shellWrites(command: EnvelopeOf<'command'>, isPending: boolean, disk: Disk): Write[] {
  const couldNotStart = command.status === 'failed' && lastTime(command) - command.ts < STARTED_MS
  if (command.status === 'denied' || couldNotStart) return []
  const { runs, steps, outputs } = analysisOf(command, disk)
  // A lone `sed -i` or `apply_patch` that fails has changed nothing. In a longer script, any part may have.
  if (command.exitCode && steps.length === 1 && runs.length === 0) return []
  const outputPaths = new Set(outputs)
  return writesOf(command, disk).map((target) => {
    const isOutput = outputPaths.has(target.path)
    // In `sed -i … && npm test` the write comes first, however long the rest takes.
    const atMs = isOutput || runs.length === 0 ? lastTime(command) : command.ts
    return { target, atMs, isPending, isOutput, isDisposable: isDisposable(target.path) }
  })
}
