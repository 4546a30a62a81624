// Takes a run back by merging, so that work done since stays.
import { resolve } from 'node:path'
import { parseObject } from '@agent-sync/contract'
import { applyUndo, explain, planUndo, relativePath, type Reason } from '@agent-sync/workspace'
import * as z from 'zod'
import { readPaths } from './brief.ts'
import type { Lead, Modes } from './host/index.ts'
import { bounded } from './outcome.ts'
import { header, list } from './result-text.ts'
import type { RunFile } from './review.ts'
import { settleAll } from './runs.ts'
import type { Run, Store } from './store.ts'

export const UNDO_TOOL = 'undo_delegation'

export const UndoRequest = z.object({
  id: z.string().optional().describe('The delegation, as its result names it. The last one if left out.'),
  paths: z
    .array(z.string())
    .optional()
    .describe('Restore only these files or folders. Files outside the scope are restored only when named here.'),
})

/** Models send null for "none", and an id of only digits as a number. Any other slip must not widen the undo. */
const WrittenRequest = z.strictObject({ id: z.coerce.string().trim().nullish(), paths: z.unknown().optional() })

export interface UndoResult {
  restored: string[]
  /** They were already as the undo would leave them. */
  unchanged: string[]
  leftAlone: { path: string; reason: Reason }[]
  /** Someone else may have changed these, and they were not named. */
  notNamed: string[]
}

/** undo_delegation. Throws when nothing may or can be undone. */
export async function undoDelegation(args: unknown, lead: Lead, store: Store): Promise<string> {
  if (lead.isSubagent) throw new Error('Only the lead can undo a delegation, not a sub-agent.')
  const runs = await settleAll(store, store.ofSession(lead.sessionId, lead.delegationIds))
  refuseIfNotNow(lead, runs)
  const request = WrittenRequest.safeParse(typeof args === 'string' ? parseObject(args || '{}') : (args ?? {})).data
  if (!request) throw new Error('Nothing was undone: the only arguments are id and paths.')
  const id = request.id === 'last' ? undefined : request.id
  const run = id ? runs.find((candidate) => candidate.id === id) : runs.at(-1)
  const undoable = runs.filter(({ files }) => files?.some(isOwn)).map((candidate) => candidate.id)
  const others = `Delegations with changes, oldest first: ${undoable.slice(-10).join(', ') || 'none'}.`
  if (!run) throw new Error(`This session has no delegation ${id ? `"${id}" ` : ''}from the last 7 days. ${others}`)
  if (!undoable.includes(run.id)) return `Delegation ${run.id} changed nothing, so nothing was undone. ${others}`
  const isChanged = (path: string) => filesUnder(run, path).length > 0
  const paths = readPaths(request.paths, isChanged).map(String)
  const unknown = paths.find((path) => !isChanged(path))
  if (unknown !== undefined) throw new Error(`Nothing was undone: delegation ${run.id} did not change "${unknown}".`)
  return undoText(run.id, undoRun(store, run, paths))
}

export function refuseIfNotNow({ inPlanMode, isReadOnly }: Modes, runs: readonly Run[]): void {
  if (inPlanMode) throw new Error('Undo is refused: this session is in plan mode.')
  if (isReadOnly) throw new Error('Undo is refused: this session is read-only.')
  if (runs.some(({ files }) => !files)) throw new Error('Undo is refused: a coder is still at work in this session.')
}

/** With no `paths`, the files in the scope. */
export function undoRun(store: Store, run: Run, paths: readonly string[] = []): UndoResult {
  const own = run.files?.filter(isOwn) ?? []
  const chosen = new Set(paths.length > 0 ? paths.flatMap((path) => filesUnder(run, path)) : own.filter(isInScope))
  const history = [...chosen].flatMap((file) => file.history)
  const plan = planUndo(history, { store: store.versions })
  const { changes: earlier = [], paths: settled = [] } = run.undone ?? {}
  // Recorded first, so that a kill halfway leaves a way back.
  store.update(run, { undone: { changes: [...earlier, ...plan.changes], paths: settled } })
  const done = applyUndo(plan, store.versions)
  const [restored, unchanged] = [pathsOf(done.changes), pathsOf(done.alreadyUndone)]
  const now = new Set([...settled, ...restored, ...unchanged])
  store.update(run, { undone: { changes: [...earlier, ...done.changes], paths: [...now] } })
  const notNamed = own.filter((file) => !isInScope(file) && !chosen.has(file) && !now.has(file.path))
  return { restored, unchanged, leftAlone: reasonsOf(done.leftAlone), notNamed: pathsOf(notNamed) }
}

/** Takes the undo back. */
export function redoRun(store: Store, run: Run): UndoResult {
  const { changes = [] } = run.undone ?? {}
  const done = applyUndo(planUndo(changes, { store: store.versions }), store.versions)
  const left = pathsOf(done.leftAlone)
  store.update(run, { undone: { changes: changes.filter(({ path }) => left.includes(path)), paths: left } })
  return { restored: pathsOf(done.changes), unchanged: [], leftAlone: reasonsOf(done.leftAlone), notNamed: [] }
}

export function undoText(id: string, { restored, unchanged, leftAlone, notNamed }: UndoResult): string {
  return header({
    delegation: id,
    restored: list(bounded(restored)) || 'none',
    already_undone: list(bounded(unchanged)),
    left_alone: list(bounded(leftAlone.map(({ path, reason }) => `${path} (${explain(reason)})`))),
    not_restored: list(bounded(notNamed)),
    next:
      notNamed[0] &&
      'The files under not_restored may hold work of the user or another agent. Name one in paths only once you know that the change is unwanted.',
  })
}

function filesUnder({ root, files = [] }: Run, named: string): RunFile[] {
  const path = relativePath(root, resolve(root, named.replaceAll('\\', '/')))
  return files.filter((file) => isOwn(file) && (path === '' || `${file.path}/`.startsWith(`${path}/`)))
}

const isOwn = ({ group }: RunFile) => group !== 'earlier'
const isInScope = ({ group }: RunFile) => group === 'scope'
const pathsOf = (files: readonly { path: string }[]) => files.map(({ path }) => path)
const reasonsOf = (files: UndoResult['leftAlone']) => files.map(({ path, reason }) => ({ path, reason }))
