import { writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import type { StoredEvent } from '@agent-sync/bus'
import { codeOf, messageOf, SyncError } from '@agent-sync/contract'
import { quoted } from '@agent-sync/contract/internal'
import { explain, planUndo, type Undo } from '@agent-sync/workspace'
import { createSecrecy } from '../ingest/looks/secrecy.ts'
import { readState } from '../ingest/looks/state.ts'
import { recordAndApply } from '../ingest/looks/undo.ts'
import { rootOf } from '../ingest/looks/windows.ts'
import { viewerOf } from '../ingest/register.ts'
import { type Caller, USER } from '../model/caller.ts'
import { changeId, changeIn, isChange, keptVersions, openVersions, parseChangeId } from '../model/changes.ts'
import { familyIds } from '../model/family.ts'
import { assertWritable, type Sync } from '../model/sync.ts'
import { assertShares, type Viewer } from '../model/viewer.ts'
import { distinctFiles, type FileEvent, filesOf, UNSEEN } from '../query/changes.ts'
import { findSession } from '../query/lookup.ts'
import type { UndoResult } from '../text/changes.ts'
import { lookAgain } from './changes.ts'

export type UndoRequest = ({ ids: readonly string[] } | { session: string }) & { dryRun?: boolean | undefined }

const HOW_TO_LIST = '"agent-sync changes" lists the ids.'

/** Reverses changes by merging, so that later work stays. A file is left alone unless all of its changes can go. */
export function undo(sync: Sync, caller: Caller, request: UndoRequest): UndoResult {
  const { dryRun = false } = request
  const viewer = viewerOf(sync, caller)
  if (!dryRun) assertRecordable(sync, viewer)
  const here = rootOf(sync, caller.cwd, caller.cwd)
  if (here && 'session' in request) lookAgain(sync, here)

  const files = 'ids' in request ? byIds(sync, viewer, request.ids) : bySession(sync, viewer, request.session)
  const leftAlone = files.flatMap(({ event, path }): UndoResult['leftAlone'][number] | [] => {
    if (!isChange(event)) return { path, reason: UNSEEN, obstacle: 'unseen' }
    const reason = `change ${changeId(event)} only happened during a call, so only the user can undo it, by that id`
    return 'ids' in request || event.envelope.certain ? [] : { path, reason, obstacle: 'uncertain' }
  })
  const events = files.map(({ event }) => event).filter(isChange)
  const chosen = events.filter(({ envelope }) => 'ids' in request || envelope.certain).sort((a, b) => a.seq - b.seq)
  const distinct = [...new Map(leftAlone.map((left) => [left.path + left.reason, left])).values()]
  const result: UndoResult = { dryRun, undone: [], leftAlone: distinct, alreadyUndone: [] }

  for (const [root, group] of Map.groupBy(chosen, ({ envelope }) => envelope.cwd)) {
    const paths = group.map(({ envelope }) => envelope.path)
    lookAgain(sync, root, paths)
    const plan = planFor(sync, root, group, dryRun)
    const done = dryRun ? { ...plan, ids: [] } : recordAndApply(sync, caller, root, plan, group)
    const pathOf = ({ path }: { path: string }) => resolve(root, path)
    for (const [index, change] of done.changes.entries())
      result.undone.push({ path: pathOf(change), kind: change.kind, ...(!dryRun && { id: done.ids[index]! }) })
    for (const left of done.leftAlone)
      result.leftAlone.push({
        path: pathOf(left),
        reason: explain(left.reason) + (left.cause ? ` (${left.cause})` : ''),
        obstacle: left.reason,
      })
    result.alreadyUndone.push(...done.alreadyUndone.map(pathOf))
  }
  return result
}

/** Writes the version from before a change to a file that does not exist yet. */
export function writeEarlierVersion(sync: Sync, caller: Caller, id: string, to: string): { path: string } {
  const [{ event }] = byIds(sync, viewerOf(sync, caller), [id]) as [FileEvent]
  const refuse = (why: string) => new SyncError('bad-argument', `There is no earlier version to write, because ${why}.`)
  if (!isChange(event)) throw refuse(UNSEEN)
  const { before } = changeIn(event.envelope)
  if (!before) throw refuse('that change created the file')
  const bytes = before.id === undefined ? undefined : keptVersions(sync)?.read(before.id)
  if (!bytes) throw refuse(explain(before.notKept ?? 'expired'))
  const path = resolve(caller.cwd, to)
  try {
    writeFileSync(path, bytes, { flag: 'wx', mode: before.mode })
  } catch (cause) {
    const why = codeOf(cause) === 'EEXIST' ? 'it exists already. Name a new file.' : messageOf(cause)
    throw new SyncError('bad-argument', `${path} was not written: ${why}`, { cause })
  }
  return { path }
}

function assertRecordable(sync: Sync, viewer: Viewer): void {
  if (sync.unwritable && viewer.caller.participant !== USER)
    throw new SyncError(
      'store-read-only',
      'Nothing was undone: an undo must be recorded, and the data folder cannot be written from here. Ask the user to run this command.',
    )
  assertWritable(sync)
  assertShares(sync, viewer)
}

function planFor(sync: Sync, root: string, events: StoredEvent[], dryRun: boolean): Undo {
  const changes = events.filter(isChange).map(({ envelope }) => changeIn(envelope))
  if (!sync.settings.keepVersions)
    return { changes: [], alreadyUndone: [], leftAlone: changes.map(({ path }) => ({ root, path, reason: 'off' })) }
  const { mayKeep } = createSecrecy(sync, readState(sync, root).state)
  return planUndo(changes, { store: openVersions(sync), mayKeep, dryRun })
}

function byIds(sync: Sync, viewer: Viewer, ids: readonly string[]): FileEvent[] {
  if (ids.length === 0) throw new SyncError('bad-argument', `No change was named. ${HOW_TO_LIST}`)
  return [...new Set(ids)].map((id) => {
    const { event: row = -1, file: index = 0 } = parseChangeId(id) ?? {}
    const [event] = sync.bus.events.byIds([row])
    const path = event && filesOf(event.envelope)[index]
    if (!event || !path) throw new SyncError('bad-argument', `There is no change ${quoted(id, 40)}. ${HOW_TO_LIST}`)
    assertOwn(viewer, event.session)
    if (isChange(event) && !event.envelope.certain && viewer.caller.participant !== USER)
      throw new SyncError('not-shared', `Change ${id} only happened during your call, so only the user can undo it.`)
    return { event, index, path }
  })
}

function bySession(sync: Sync, viewer: Viewer, text: string): FileEvent[] {
  const { bus } = sync
  const session = findSession(sync, viewer, text)
  assertOwn(viewer, session.id)
  const sessions = familyIds(sync, session)
  return distinctFiles(sync, bus.events.search({ sessions, kinds: ['change', 'edit'], limit: Infinity }))
}

function assertOwn({ caller, family }: Viewer, session: number): void {
  if (caller.participant !== USER && !family.some(({ id }) => id === session))
    throw new SyncError('not-shared', 'A chat may undo only its own changes. Tell the user what should be taken back.')
}
