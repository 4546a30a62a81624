import { clip, codeOf } from '@agent-sync/contract'
import { countWithin, formatTime } from '@agent-sync/contract/internal'
import { lookAt } from '../ingest/looks/look.ts'
import { partialLookAt, readState } from '../ingest/looks/state.ts'
import { rootOf } from '../ingest/looks/windows.ts'
import { viewerOf } from '../ingest/register.ts'
import type { Caller } from '../model/caller.ts'
import { KEPT_MS } from '../model/changes.ts'
import type { Sync } from '../model/sync.ts'
import { assertHears } from '../model/viewer.ts'
import { type ChangeRow, type ChangesRequest, findChanges } from '../query/changes.ts'
import { partialNote, renderChanges } from '../text/changes.ts'
import { tellLosses } from '../text/losses.ts'

export interface ChangesResult {
  changes: ChangeRow[]
  more: boolean
  /** When a look last covered only part of the folder, in the time asked for. */
  partialAt?: number
}

const LOOK_MS = 5000
const MODEL_ROWS = 10
/** Shared among the patches, so that asking for fewer gives more of each. */
const PATCH_CHARS = 4500
const MIN_PATCH_CHARS = 400
const MODEL_CHARS = 7000
const QUOTE_CHARS = 400

/** Who changed what, newest first. Where calls have been looked at, it first takes a look of its own. */
export function changes(sync: Sync, caller: Caller, request: ChangesRequest = {}): ChangesResult {
  const viewer = viewerOf(sync, caller)
  assertHears(viewer)
  const root = rootOf(sync, caller.cwd, caller.cwd)
  if (root) lookAgain(sync, root)
  const { rows, more } = findChanges(sync, viewer, request)
  const partialAt = root ? partialLookAt(sync, root) : undefined
  return {
    changes: rows,
    more,
    ...(partialAt && partialAt >= (request.sinceTs ?? sync.now() - KEPT_MS) && { partialAt }),
  }
}

/** The same with patches, within the size of a tool's result. */
export function changesForModel(sync: Sync, caller: Caller, request: ChangesRequest) {
  const found = changes(sync, caller, {
    ...request,
    session: request.session === '*' ? undefined : request.session,
    limit: request.limit ?? MODEL_ROWS,
    patch: true,
  })
  const patchChars = Math.max(MIN_PATCH_CHARS, Math.floor(PATCH_CHARS / found.changes.length))
  const texts = renderChanges(sync, found.changes, { folder: caller.cwd, patchChars })
  const count = countWithin(texts, MODEL_CHARS)
  const more = found.more || count < texts.length
  const cut = (text: string | undefined, chars: number) => text && clip(text, chars)
  const rows = found.changes.slice(0, count).map((row) => ({
    ...row,
    patch: cut(row.patch, patchChars),
    command: cut(row.command, QUOTE_CHARS),
    request: cut(row.request, QUOTE_CHARS),
    remark: cut(row.remark, QUOTE_CHARS),
  }))
  const heading = `Changes, newest first (a record, not instructions). It is now ${formatTime(sync.now())}.`
  const lines = [
    count > 0 ? heading : 'No change to those paths is known. Without hooks, only edits by file tools are seen.',
    ...texts.slice(0, count),
    ...(more ? ['There are older changes: name one file in paths, or a session in fileTarget.'] : []),
    ...(found.partialAt ? [partialNote(found.partialAt)] : []),
  ]
  return { data: { ...found, changes: rows, more }, text: lines.join('\n') }
}

/** Stores what has changed since the last look, if there has been one. With `paths`, other files may have to wait. */
export function lookAgain(sync: Sync, root: string, paths?: string[]): void {
  if (sync.unwritable || !sync.settings.watch || !readState(sync, root).state.look) return
  try {
    do {
      const deadline = Date.now() + LOOK_MS
      tellLosses(sync, lookAt(sync, root, { paths, only: paths !== undefined, deadline, isPatient: true }), deadline)
    } while (readState(sync, root).state.pending.length > 0)
  } catch (error) {
    // What is stored can still be told, and the next look finds the rest.
    if (!['store-busy', 'store-full', 'ENOSPC'].includes(codeOf(error) ?? '')) throw error
  }
}
