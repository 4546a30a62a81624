import { type Envelope, type EnvelopeOf, resolvePath } from '@agent-sync/contract'
import { isWindowsPath } from '@agent-sync/contract/internal'
import { expandBraces } from './braces.ts'
import { analyse } from './shell/analyse.ts'
import { type Analysis, noEffects, type Run, type Discard } from './shell/effects.ts'
import { signatureOf } from './signature.ts'
import type { Disk } from './disk.ts'
import { fileTarget, pathTarget, type Target } from './targets.ts'

/** Keys to index an event by. Paths are real path keys, and a glob is given as its fixed leading folder. */
export interface Footprint {
  reads: string[]
  /** For a claim, what it covers. */
  writes: string[]
  discards: string[]
  /** Short signatures, equal exactly when two commands are the same. */
  runs: string[]
  looksOnly: boolean
}

/** What an event touches, whatever its status. */
export function footprintOf(envelope: Envelope, disk: Disk = {}): Footprint {
  const keys = (targets: Target[]) => [...new Set(targets.map((target) => target.key))]
  return {
    reads: keys(readsOf(envelope, disk)),
    writes: keys(writesOf(envelope, disk)),
    discards: keys(discardsOf(envelope, disk)),
    runs: [...new Set(runsOf(envelope, disk).map(({ signature }) => signature))],
    looksOnly: envelope.kind === 'read' || (envelope.kind === 'command' && analysisOf(envelope, disk).looksOnly),
  }
}

const UNKNOWN = noEffects(false)

export function analysisOf(envelope: EnvelopeOf<'command' | 'claim'>, disk: Disk = {}): Analysis {
  if (envelope.command === undefined) return UNKNOWN
  const shell = envelope.kind === 'command' ? envelope.shell : likelyShell(envelope.command, envelope.cwd)
  return analyse(envelope.command, { cwd: envelope.cwd, shell, home: disk.home })
}

/** A claim does not say which shell it was written for, but a backslash before a name makes sense in only one. */
function likelyShell(command: string, cwd: string): 'powershell' | undefined {
  return isWindowsPath(cwd) && /\\\w/.test(command) ? 'powershell' : undefined
}

export function readsOf(envelope: Envelope, disk: Disk): Target[] {
  if (envelope.kind === 'read') return files(envelope, disk)
  return envelope.kind === 'command' ? analysisOf(envelope, disk).reads.map((path) => pathTarget(path, disk)) : []
}

export function writesOf(envelope: Envelope, disk: Disk): Target[] {
  switch (envelope.kind) {
    case 'edit':
      return files(envelope, disk)
    case 'command':
      return analysisOf(envelope, disk).writes.map((path) => pathTarget(path, disk))
    case 'claim':
      return envelope.paths
        .flatMap((path) => expandBraces(path) ?? [path])
        .map((path) => pathTarget(resolvePath(envelope.cwd, path), disk))
    default:
      return []
  }
}

export function discardsOf(envelope: Envelope, disk: Disk): (Target & Pick<Discard, 'hits'>)[] {
  if (envelope.kind !== 'command') return []
  return analysisOf(envelope, disk).discardDetails.map(({ path, isWholeTree, hits }) => {
    const root = isWholeTree ? disk.worktreeOf?.(path) : undefined
    return { ...pathTarget(root ?? path, disk), hits }
  })
}

export interface SignedRun extends Run {
  signature: string
}

export function runsOf(envelope: Envelope, disk: Disk): SignedRun[] {
  if (envelope.kind !== 'command' && envelope.kind !== 'claim') return []
  return analysisOf(envelope, disk).runs.flatMap((run) => {
    const signature = signatureOf(run, disk)
    return signature === undefined ? [] : [{ ...run, signature }]
  })
}

function files({ cwd, paths }: EnvelopeOf<'edit' | 'read'>, disk: Disk): Target[] {
  return paths.map((path) => fileTarget(resolvePath(cwd, path), disk))
}
