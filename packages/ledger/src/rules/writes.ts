import { type Envelope, type EnvelopeOf, lastTime, resolvePath } from '@agent-sync/contract'
import type { Disk } from '../disk.ts'
import { analysisOf, writesOf } from '../footprint.ts'
import type { WriteMode } from '../shell/effects.ts'
import type { Target } from '../targets.ts'
import { isDisposable, isProse } from './conventions.ts'
import { appends } from './lines.ts'

/** A command that failed after this long was killed on its way, and may have written by then. */
const STARTED_MS = 1000
const PENDING_MS = 60_000

/** One path that an event changed, or is about to. */
export interface Write {
  target: Target
  atMs: number
  mode: WriteMode
  patch?: string | undefined
  /** It passed the gate, and may not have been written yet. */
  isPending?: boolean
  /** A run's output goes there. */
  isOutput?: boolean
  isDisposable?: boolean
}

/** What an event has written by now, or may be writing. */
export function writesBy(envelope: Envelope, nowMs: number, disk: Disk): Write[] {
  if (envelope.kind === 'change') return intendedWrites(envelope, disk)
  if (envelope.kind !== 'edit' && envelope.kind !== 'command') return []
  const isPending = envelope.status === 'running' && nowMs - envelope.ts < PENDING_MS
  if (!isPending && !mayHaveWritten(envelope, disk)) return []
  return intendedWrites(envelope, disk).map((write) => ({ ...write, isPending }))
}

/** What an event writes if it succeeds. */
export function intendedWrites(envelope: Envelope, disk: Disk): Write[] {
  const atMs = lastTime(envelope)
  const edit = envelope.kind === 'edit' ? envelope : undefined
  const patches = new Map(edit?.patches?.map(({ path, patch }) => [resolvePath(envelope.cwd, path), patch]))
  const removed = new Set(edit?.removed?.map((path) => resolvePath(envelope.cwd, path)))
  return writesOf(envelope, disk).map((target): Write => {
    switch (envelope.kind) {
      case 'command':
        return shellWrite(envelope, target, disk)
      case 'change':
        return { target, atMs, ...patched(envelope.patch, target), isDisposable: isDisposable(target.path) }
      case 'edit': {
        const replaces = envelope.rewrite || removed.has(target.path)
        return { target, atMs, ...patched(patches.get(target.path), target), ...(replaces && { mode: 'replace' }) }
      }
      default:
        return { target, atMs, mode: 'edit' }
    }
  })
}

/** Lines that two agents add to prose get along wherever they stand. */
function patched(patch: string | undefined, { path }: Target): Pick<Write, 'mode' | 'patch'> {
  const appending = appends(patch)
  return { patch, mode: appending === 'yes' || (appending === 'unsure' && isProse(path)) ? 'append' : 'edit' }
}

function mayHaveWritten(call: EnvelopeOf<'edit' | 'command'>, disk: Disk): boolean {
  if (call.kind === 'edit') return call.status === 'done' || (call.status === 'failed' && call.partial === true)
  if (call.status === 'denied' || (call.status === 'failed' && lastTime(call) - call.ts < STARTED_MS)) return false
  const { runs, steps } = analysisOf(call, disk)
  // A lone `sed -i` or `apply_patch` that fails has changed nothing. In a longer script, any part may have.
  return !(call.exitCode && steps.length === 1 && runs.length === 0)
}

function shellWrite(command: EnvelopeOf<'command'>, target: Target, disk: Disk): Write {
  const { runs, outputs, writeModes } = analysisOf(command, disk)
  const mode = writeModes.get(target.path) ?? 'replace'
  const isOutput = mode !== 'edit' && outputs.has(target.path)
  // In `sed -i … && npm test` the write comes first, however long the rest takes.
  const atMs = isOutput || runs.length === 0 ? lastTime(command) : command.ts
  return { target, atMs, mode, isOutput, isDisposable: isDisposable(target.path) }
}
