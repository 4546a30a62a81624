import { type Draft, resolvePath, SyncError } from '@agent-sync/contract'
import { isWindowsPath } from '@agent-sync/contract/internal'
import { assertHears, type Caller, viewerOf } from '../caller.ts'
import { expandHome } from '../settings/settings.ts'
import { sealAs } from '../store/record.ts'
import type { Sync } from '../sync.ts'
import { type Evidence, explain, toEvidence } from './evidence.ts'
import { findingsFor } from './findings.ts'
import { withGit } from './git.ts'

/** Files, folders or globs, a command, or both. */
export interface Targets {
  paths?: readonly string[]
  command?: string
}

export interface CheckResult {
  conflicts: Evidence[]
}

/** Every peer edit, claim and same command in the window. It changes nothing. */
export function check(sync: Sync, caller: Caller, targets: Targets): CheckResult {
  assertTargets('check', targets)
  const viewer = viewerOf(sync, caller)
  assertHears(viewer)

  const { command } = targets
  const call = { key: 'check', ts: sync.now() }
  const shell = isWindowsPath(caller.cwd) ? 'powershell' : undefined
  // Unlike an edit's, a claim's paths may be folders and globs.
  const drafts: Draft[] = [{ ...call, kind: 'claim', paths: absolutePaths(sync, caller, targets), expiresAt: call.ts }]
  if (command) drafts.push({ ...call, kind: 'command', status: 'running', command, shell })

  const options = { disk: withGit(sync.disk), thorough: true }
  const findings = drafts.flatMap((draft) => findingsFor(sync, viewer, sealAs(sync, caller, draft), options))
  return { conflicts: findings.map((finding) => toEvidence(sync, viewer, finding)) }
}

export function renderCheck({ conflicts }: CheckResult): string {
  if (conflicts.length === 0) return 'No conflict: no other agent has recently changed, claimed or run this.'
  return explain('Conflict with other work here', conflicts)
}

export function absolutePaths(sync: Sync, { cwd }: Caller, { paths = [] }: Targets): string[] {
  return paths.map((path) => resolvePath(cwd, expandHome(path, sync.machine.home)))
}

export function assertTargets(action: string, { paths, command }: Targets): void {
  if (paths?.length || command) return
  throw new SyncError(
    'bad-argument',
    `There is nothing to ${action}. Give paths (files, folders or globs), a command, or both.`,
  )
}
