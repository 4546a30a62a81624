// Files' changes with their diffs, and what an undo would do.
import { displayPath, oneLine, printable, redact } from '@agent-sync/contract'
import { diffOf } from '@agent-sync/workspace'
import { undo } from '../api/undo.ts'
import { changeIn, hunksOf, isChange, keptVersions, parseChangeId } from '../model/changes.ts'
import { type ChangeRow, findChanges } from '../query/changes.ts'
import { type Actor, toActor } from '../query/overview/actors.ts'
import type { Asker } from './asker.ts'

export interface FileChange extends Omit<ChangeRow, 'participant' | 'sessionId' | 'whyNotUndoable'> {
  /** The row of its event, to read the conversation around it. */
  event: number
  /** Absent for a change with no author. */
  actor?: Actor
  /** `patch` holds only the first hunks. */
  isCut?: true
}

export interface HistoryRequest {
  path?: string | undefined
  session?: string | undefined
  /** An event whose change is wanted, however many have followed it. */
  at?: number | undefined
  limit: number
}

const PATCH_CHARS = 30_000
const QUOTE_CHARS = 300
const MAX_CHANGES = 200

/** Newest first. `anchor` is the id of the change that `at` led to. Paths are relative to the page's folder. */
export function historyOf({ sync, person }: Asker, { path, session, at, limit }: HistoryRequest) {
  const request = { paths: path ? [path] : [], session, patch: true, limit }
  const wanted = sync.bus.events.byIds(at === undefined ? [] : [at])[0]?.envelope
  // A look stores a call's change as an event of its own, a little later.
  const anchorIn = (rows: ChangeRow[]) =>
    rows.findLast(({ sessionId, ts }) => sessionId === wanted?.sessionId && ts >= wanted.ts)
  let { rows, more } = findChanges(sync, person, request)
  if (wanted && more && rows.at(-1)!.ts > wanted.ts)
    rows = findChanges(sync, person, { ...request, sinceTs: wanted.ts, limit: MAX_CHANGES }).rows

  const changes = rows.map(({ participant, sessionId, whyNotUndoable: _why, ...row }): FileChange => {
    const author = participant && sessionId ? sync.bus.sessions.find({ participant, sessionId }) : undefined
    const quote = (text: string | undefined) => text && oneLine(text, QUOTE_CHARS)
    return {
      ...row,
      path: displayPath(person.caller.cwd, row.path),
      event: parseChangeId(row.id)!.event,
      ...(author && { actor: toActor(sync, person, sync.bus.sessions.rootOf(author)) }),
      ...shownPatch(row.patch),
      command: quote(row.command),
      request: quote(row.request),
      remark: quote(row.remark),
    }
  })
  return { changes, more, anchor: anchorIn(rows)?.id }
}

/** Writes nothing to the project. `patch` is the change reversed; the undo itself also keeps what came later. */
export function previewUndo(asker: Asker, id: string) {
  const { sync } = asker
  const outcome = undoChange(asker, id, { dryRun: true })
  const [event] = sync.bus.events.byIds([parseChangeId(id)!.event])
  const store = keptVersions(sync)
  if (!event || !isChange(event) || !store) return { ...outcome, ...shownPatch(undefined) }
  const { before, after, ...change } = changeIn(event.envelope)
  const reversed = diffOf({ ...change, ...(after && { before: after }), ...(before && { after: before }) }, store)
  return { ...outcome, ...shownPatch(reversed && redact(reversed.patch)) }
}

/** `redo` is the id of the undo, which can be undone in its turn. */
export function undoChange({ sync, person }: Asker, id: string, { dryRun = false } = {}) {
  const { undone, leftAlone, alreadyUndone } = undo(sync, person.caller, { ids: [id], dryRun })
  const [[done], [left]] = [undone, leftAlone]
  const path = displayPath(person.caller.cwd, done?.path ?? left?.path ?? alreadyUndone[0] ?? '')
  if (done) return { path, outcome: done.kind, redo: done.id }
  return left
    ? { path, outcome: 'left-alone' as const, obstacle: left.obstacle }
    : { path, outcome: 'already-undone' as const }
}

function shownPatch(patch: string | undefined): Pick<FileChange, 'patch' | 'isCut'> {
  if (!patch) return {}
  const hunks = hunksOf(patch)
  return { patch: printable(hunks.slice(0, PATCH_CHARS)), ...(hunks.length > PATCH_CHARS && { isCut: true }) }
}
