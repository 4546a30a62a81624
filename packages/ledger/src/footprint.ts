import { type Envelope, type EnvelopeOf, isWithin, resolvePath } from '@agent-sync/contract'
import { isWindowsPath } from '@agent-sync/contract/internal'
import { expandBraces } from './braces.ts'
import { isDisposable, isExperiment } from './rules/conventions.ts'
import { analyse } from './shell/analyse.ts'
import { type Analysis, noEffects, type GitTarget, type LineRange, type Run } from './shell/effects.ts'
import { pathsNamedBy } from './shell/named-paths.ts'
import { signatureOf } from './signature.ts'
import { type Disk, realKey } from './disk.ts'
import { fileTarget, pathTarget, type Target } from './targets.ts'

/** Keys to index an event by. Paths are real path keys, and a glob is given as its fixed leading folder. */
export interface Footprint {
  reads: string[]
  /** For a claim, what it covers. */
  writes: string[]
  discards: string[]
  /** What git stages, commits or switches under. */
  gitPaths: string[]
  /** The scripts, configurations and data that its experiments name. */
  inputs: string[]
  /** Short signatures, equal when two commands are the same but for redacted secrets. */
  runs: string[]
  looksOnly: boolean
}

/** What an event touches, whatever its status. */
export function footprintOf(envelope: Envelope, disk: Disk = {}): Footprint {
  const scopes = gitScopesOf(envelope, disk)
  return {
    reads: keys(readsOf(envelope, disk).map(({ target }) => target)),
    writes: writtenKeys(envelope, disk),
    discards: keys(scopes.filter(({ action }) => action === 'discard')),
    gitPaths: keys(scopes.filter(({ action }) => action !== 'discard')),
    inputs: keys(inputsOf(envelope, disk).map(({ target }) => target)),
    runs: [...new Set(runsOf(envelope, disk).map(({ signature }) => signature))],
    looksOnly: envelope.kind === 'read' || (envelope.kind === 'command' && analysisOf(envelope, disk).looksOnly),
  }
}

/** The `writes` of a footprint, without the work of the rest. */
export function writtenKeys(envelope: Envelope, disk: Disk = {}): string[] {
  return keys(writesOf(envelope, disk))
}

function keys(targets: Target[]): string[] {
  return [...new Set(targets.map((target) => target.key))]
}

export function analysisOf(envelope: EnvelopeOf<'command' | 'claim'>, disk: Disk = {}): Analysis {
  if (envelope.command === undefined) return noEffects(false)
  const shell = envelope.kind === 'command' ? envelope.shell : likelyShell(envelope.command, envelope.cwd)
  return analyse(envelope.command, { cwd: envelope.cwd, shell, home: disk.home })
}

/** A claim does not say which shell it was written for, but a backslash before a name makes sense in only one. */
function likelyShell(command: string, cwd: string): 'powershell' | undefined {
  return isWindowsPath(cwd) && /\\\w/.test(command) ? 'powershell' : undefined
}

/** Each file that is read, with its lines if only some are shown. */
export function readsOf(envelope: Envelope, disk: Disk): { target: Target; lines: LineRange[] | undefined }[] {
  if (envelope.kind === 'read')
    return files(envelope, disk).map((target) => ({ target, lines: envelope.lines && [envelope.lines] }))
  if (envelope.kind !== 'command') return []
  return analysisOf(envelope, disk).shown.map(({ path, lines }) => ({ target: pathTarget(path, disk), lines }))
}

export function writesOf(envelope: Envelope, disk: Disk): Target[] {
  switch (envelope.kind) {
    case 'edit':
      return files(envelope, disk)
    case 'command':
      return analysisOf(envelope, disk).writes.map((path) => pathTarget(path, disk))
    case 'change':
      return [fileTarget(resolvePath(envelope.cwd, envelope.path), disk)]
    case 'claim':
      return envelope.paths
        .flatMap((path) => expandBraces(path) ?? [path])
        .map((path) => pathTarget(resolvePath(envelope.cwd, path), disk))
    default:
      return []
  }
}

/** The files that a git call applies to, with what the disk knows filled in. */
export interface GitScope extends Target, Pick<GitTarget, 'action' | 'hits' | 'nested'> {
  except: Target[]
  /** The key of the worktree that git ran in. */
  root: string | undefined
}

export function gitScopesOf(envelope: Envelope, disk: Disk): GitScope[] {
  if (envelope.kind !== 'command') return []
  return analysisOf(envelope, disk).gitTargets.flatMap(({ action, path, fromRoot, except, hits, nested, orPath }) => {
    const isPath = orPath === undefined ? undefined : disk.exists?.(orPath)
    if (isPath !== undefined && isPath === (action === 'switch')) return []
    const root = disk.worktreeOf?.(fromRoot === undefined ? envelope.cwd : path)
    const mayRecurse = action === 'discard' && hits.includes('modified') && root !== undefined
    return {
      ...pathTarget(fromRoot === undefined ? path : resolvePath(root ?? path, fromRoot || '.'), disk),
      action,
      hits,
      nested: nested ?? (mayRecurse && disk.recursesSubmodules?.(root) ? 'also' : undefined),
      except: except.map((skipped) => pathTarget(skipped, disk)),
      root: root && realKey(root, disk),
    }
  })
}

/** The files and folders that a command's experiments name, logs and the working folder aside. */
export function inputsOf(envelope: Envelope, disk: Disk): { run: Run; target: Target }[] {
  if (envelope.kind !== 'command') return []
  return analysisOf(envelope, disk)
    .runs.filter((run) => run.cwd && isExperiment(run))
    .flatMap((run) =>
      pathsNamedBy(run.words)
        .map((path) => ({ run, target: pathTarget(resolvePath(run.cwd, path), disk) }))
        .filter(
          ({ target }) =>
            !isDisposable(target.path) && (target.pattern || !isWithin(target.key, realKey(run.cwd, disk))),
        ),
    )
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
