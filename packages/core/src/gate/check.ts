import { hears } from '@agent-sync/bus'
import { type Draft, isWindowsPath, resolvePath, SyncError } from '@agent-sync/contract'
import { type Caller, viewerOf } from '../caller.ts'
import { expandHome } from '../settings/settings.ts'
import { sealAs } from '../store/record.ts'
import type { Sync } from '../sync.ts'
import { type Evidence, explain, toEvidence } from './evidence.ts'
import { findingsFor } from './findings.ts'
import { createCommitTest } from './git.ts'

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
  if (!hears(viewer.mode)) return { conflicts: [] }

  const call = { key: 'check', ts: sync.now(), status: 'running' } as const
  const drafts: Draft[] = [{ ...call, kind: 'edit', paths: absolutePaths(sync, caller, targets) }]
  const { command } = targets
  if (command)
    drafts.push({ ...call, kind: 'command', command, shell: isWindowsPath(caller.cwd) ? 'powershell' : undefined })
  const disk = { ...sync.disk, isCommitted: createCommitTest(sync.disk, Infinity) }
  const findings = drafts.flatMap((draft) =>
    findingsFor(sync, viewer, sealAs(sync, caller, draft), { disk, thorough: true }),
  )
  return { conflicts: findings.map((finding) => toEvidence(sync, viewer, finding)) }
}

export function renderCheck({ conflicts }: CheckResult): string {
  return conflicts.length === 0
    ? 'No conflict: no other agent has recently changed, claimed or run this.'
    : `Conflict. ${explain(conflicts)}`
}

export function absolutePaths(sync: Sync, { cwd }: Caller, { paths = [] }: Targets): string[] {
  return paths.map((path) => resolvePath(cwd, expandHome(path, sync.machine.home)))
}

export function assertTargets(action: string, { paths, command }: Targets): void {
  if (!paths?.length && !command)
    throw new SyncError(
      'bad-argument',
      `There is nothing to ${action}. Give paths (files, folders or globs), a command, or both.`,
    )
}
