import type { Draft } from '@agent-sync/contract'
import { isWindowsPath } from '@agent-sync/contract/internal'
import { sealAs } from '../ingest/record.ts'
import type { Sync } from '../model/sync.ts'
import type { Viewer } from '../model/viewer.ts'
import { type Finding, findingsFor } from './findings.ts'
import { withGit } from './git.ts'
import { absolutePaths, type Targets } from './targets.ts'

/** Every peer edit, claim and same command in the window. */
export function findingsOn(sync: Sync, viewer: Viewer, targets: Targets): Finding[] {
  const { caller } = viewer
  const { command } = targets
  const call = { key: 'check', ts: sync.now() }
  const shell = isWindowsPath(caller.cwd) ? 'powershell' : undefined
  // Unlike an edit's, a claim's paths may be folders and globs.
  const drafts: Draft[] = [{ ...call, kind: 'claim', paths: absolutePaths(sync, caller, targets), expiresAt: call.ts }]
  if (command) drafts.push({ ...call, kind: 'command', status: 'running', command, shell })

  const options = { disk: withGit(sync.disk), thorough: true }
  return drafts.flatMap((draft) => findingsFor(sync, viewer, sealAs(sync, caller, draft), options))
}
