import { printable } from '@agent-sync/contract'
import { code, codeBlock, formatTime, quoted, shortPath, shortTime } from '@agent-sync/contract/internal'
import { hunksOf } from '../model/changes.ts'
import { nameOf } from '../model/names.ts'
import type { Sync } from '../model/sync.ts'
import type { ChangeRow, Obstacle } from '../query/changes.ts'

export interface ChangeLayout {
  /** Paths are relative to it. */
  folder: string
  /** Patches are cut to this and fenced. Without it they are given whole. */
  patchChars?: number
}

export interface UndoResult {
  dryRun: boolean
  /** The files that were written or removed. `id` is that of the undo as a change, and absent in a dry run. */
  undone: { path: string; kind: 'added' | 'modified' | 'deleted'; id?: string }[]
  leftAlone: { path: string; reason: string; obstacle: Obstacle }[]
  alreadyUndone: string[]
}

const QUOTE_CHARS = 200
const MAX_IDS = 10
const MAX_LINES = 40
const OUTCOMES = {
  added: ['Brought back', 'Would bring back'],
  modified: ['Restored', 'Would restore'],
  deleted: ['Removed', 'Would remove'],
}

/** One text for each row. Who, why and how are said once for the neighbours that share them. */
export function renderChanges(sync: Sync, rows: readonly ChangeRow[], layout: ChangeLayout): string[] {
  const headings = rows.map((row) => headingOf(sync, row))
  return rows.map((row, index) => {
    const heading = headings[index] === headings[index - 1] ? [] : [headings[index]]
    return [...heading, lineOf(row, layout.folder), ...patchOf(row, layout)].join('\n')
  })
}

export function partialNote(partialAt: number): string {
  return `A look at ${formatTime(partialAt)} did not cover the whole folder, so changes made by commands may be missing.`
}

export function renderUndo({ dryRun, undone, leftAlone, alreadyUndone }: UndoResult, folder: string): string {
  const ids = undone.flatMap(({ id }) => id ?? [])
  const redo = ids.length > MAX_IDS ? '"agent-sync changes" lists its ids' : `agent-sync undo ${ids.join(' ')}`
  return [
    ...atMost(undone.map(({ path, kind }) => `${OUTCOMES[kind][Number(dryRun)]} ${shortPath(folder, path)}`)),
    ...atMost(
      alreadyUndone.map((path) => `Nothing to undo in ${shortPath(folder, path)}: the change is not there now.`),
    ),
    ...atMost(leftAlone.map(({ path, reason }) => `Left ${shortPath(folder, path)} alone, because ${reason}.`)),
    ...(ids.length > 0 ? [`To take this undo back: ${redo}`] : []),
  ].join('\n')
}

function atMost(lines: string[]): string[] {
  const left = lines.length - MAX_LINES
  return left > 0 ? [...lines.slice(0, MAX_LINES), `… and ${left} more. --json lists them all.`] : lines
}

function headingOf(sync: Sync, { ts, participant, sessionId, certain, command, request, remark }: ChangeRow): string {
  const time = shortTime(ts)
  if (participant === null || sessionId === null) return `${time} between calls, with no known author`
  const name = nameOf(sync, { participant, sessionId })
  return [
    certain ? `${time} ${name}` : `${time} during a call of ${name}, and perhaps by somebody else`,
    ...(request ? [`  asked: ${quoted(request, QUOTE_CHARS)}`] : []),
    ...(remark ? [`  said: ${quoted(remark, QUOTE_CHARS)}`] : []),
    ...(command ? [`  ran: ${code(command, 100)}`] : []),
  ].join('\n')
}

function lineOf({ id, path, kind, added, removed, whyNotUndoable }: ChangeRow, folder: string): string {
  const counts = added + removed > 0 ? ` +${added} -${removed}` : ''
  const undo = whyNotUndoable ? ` (cannot be undone: ${whyNotUndoable})` : ''
  return `  ${id}  ${kind} ${shortPath(folder, path)}${counts}${undo}`
}

function patchOf({ patch }: ChangeRow, { patchChars }: ChangeLayout): string[] {
  if (!patch) return []
  if (patchChars === undefined) return [printable(patch).trimEnd()]
  return [codeBlock(hunksOf(patch), patchChars)]
}
