import type { Draft } from '@agent-sync/contract'
import { DAY_MS, isWindowsPath } from '@agent-sync/contract/internal'
import { traitsOf } from '@agent-sync/ledger/shell'
import { partialLookAt } from '../ingest/looks/state.ts'
import { sealAs } from '../ingest/record.ts'
import type { Sync } from '../model/sync.ts'
import type { Viewer } from '../model/viewer.ts'
import { type Finding, findingsFor } from './findings.ts'
import { withGit } from './git.ts'
import { absolutePaths, type Targets } from './targets.ts'
import { type UnexplainedSave, unexplainedSaves } from './unexplained.ts'

/** Something that a check could not see into. */
export type Gap =
  | UnexplainedSave
  | { kind: 'partial'; at: number }
  | { kind: 'misnamed'; given: string }
  | { kind: 'unread'; label: string }
  | { kind: 'excluded' | 'unparsed' }

/** As in `a.js:3`, `a.js#L3`, `a.js, b.js`, `"a.js"`, `@a.js` or a URL. A drive's colon is not meant. */
const NOT_ONLY_A_PATH = /(?<!^[a-z]):|[#"'`]|, |^@/i
/** A program that has worked in a project so lately may still do so. */
const IN_USE_MS = 7 * DAY_MS

/** Every peer edit, claim and same command in the window, and what may be missing from them. */
export function inspect(sync: Sync, viewer: Viewer, targets: Targets): { findings: Finding[]; gaps: Gap[] } {
  const { caller } = viewer
  const { command } = targets
  const call = { key: 'check', ts: sync.now() }
  const shell = isWindowsPath(caller.cwd) ? 'powershell' : undefined
  const paths = absolutePaths(sync, caller, targets)
  // Unlike an edit's, a claim's paths may be folders and globs.
  const drafts: Draft[] = [{ ...call, kind: 'claim', paths, expiresAt: call.ts }]
  if (command) drafts.push({ ...call, kind: 'command', status: 'running', command, shell })

  const disk = withGit(sync.disk)
  const intents = drafts.map((draft) => sealAs(sync, caller, draft))
  const gaps: Gap[] = intents.flatMap((intent) => unexplainedSaves(sync, viewer, intent, disk))
  for (const [index, given] of (targets.paths ?? []).entries())
    if (NOT_ONLY_A_PATH.test(given) && !disk.exists(paths[index]!)) gaps.push({ kind: 'misnamed', given })
  if ([...paths, ...(command ? [caller.cwd] : [])].some(sync.isExcluded)) gaps.push({ kind: 'excluded' })
  gaps.push(...unreadPrograms(sync, viewer))
  const roots = new Set(paths.map((path) => sync.disk.worktreeOf(path) ?? viewer.project.path))
  const at = Math.max(0, ...[...roots].map((root) => partialLookAt(sync, root) ?? 0))
  if (call.ts - at < sync.settings.fileWindowMs) gaps.push({ kind: 'partial', at })
  if (command && traitsOf({ command, cwd: caller.cwd, shell }).steps.length === 0) gaps.push({ kind: 'unparsed' })
  return { findings: intents.flatMap((intent) => findingsFor(sync, viewer, intent, { disk, thorough: true })), gaps }
}

/** Those that have lately worked here, and have been disconnected since. */
function unreadPrograms({ adapters, settings, bus, now }: Sync, { projects, participants: heard }: Viewer): Gap[] {
  const participants = adapters
    .map(({ participant }) => participant)
    .filter((name) => !settings.participants.includes(name) && (heard?.includes(name) ?? true))
  const sessions = bus.sessions.list({ projects, participants, sinceTs: now() - IN_USE_MS })
  return adapters
    .filter(({ participant }) => sessions.some((session) => session.participant === participant))
    .map(({ label }) => ({ kind: 'unread', label }))
}
