import { resolve } from 'node:path'
import { SyncError } from '@agent-sync/contract'
import { applyUndo, type Undo } from '@agent-sync/workspace'
import { type Caller, identify } from '../../model/caller.ts'
import { type ChangeEvent, changeId, changeIn, openVersions } from '../../model/changes.ts'
import { processTable } from '../../model/processes.ts'
import type { Sync } from '../../model/sync.ts'
import { newKey } from '../record.ts'
import { sessionOf } from '../register.ts'
import { entryOf } from './entries.ts'
import { lookAt } from './look.ts'
import { fileHash, readState, type Window, writeStateWithEvents } from './state.ts'
import { failedUndos } from './windows.ts'

const LOOK_MS = 10_000

/** An undo is a change itself, and is recorded before any file is written. `ids` are those of its `changes`. */
export function recordAndApply(
  sync: Sync,
  caller: Caller,
  root: string,
  plan: Undo,
  reversed: readonly ChangeEvent[],
): Undo & { ids: string[] } {
  const { bus } = sync
  if (plan.changes.length === 0) return { ...plan, ids: [] }
  const author = identify(sync, caller)
  const ts = sync.now()
  const byPath = Map.groupBy(reversed, ({ envelope }) => changeIn(envelope).path)
  const entries = plan.changes.map((change) => {
    const undoes = [...new Set(byPath.get(change.path)!.flatMap((event) => event.envelope.undoes ?? changeId(event)))]
    return entryOf(sync, { author, certain: true, ts, key: newKey(sync, 'undo'), change, undoes })
  })
  // The window keeps every look from recording these files a second time.
  const paths = plan.changes.map(({ path }) => resolve(root, path))
  const call = newKey(sync, 'undo')
  const window: Window = { ...author, call, kind: 'undo', names: paths.map(fileHash), ts, atMs: Date.now() }
  window.results = plan.changes.map(({ after }) => after?.id ?? '')
  window.process = processTable().identify()
  const events = bus.write(() => {
    sessionOf(sync, caller)
    bus.append(entries)
    const stored = entries.flatMap(({ envelope }) => bus.events.find(envelope) ?? [])
    if (stored.length < entries.length)
      throw new SyncError('not-shared', 'Nothing was undone, since it could not be recorded.')
    const { state } = readState(sync, root)
    state.windows.push({ ...window, events: stored.map(({ id }) => id) })
    writeStateWithEvents(sync, state)
    return new Map(plan.changes.map((change, index) => [change, stored[index]!]))
  })

  try {
    const done = applyUndo(plan, openVersions(sync))
    const written = new Set(done.changes)
    for (const [change, { id }] of events) if (!written.has(change)) bus.withdraw(id, id)
    const closes = { ...window, endedAt: sync.now() }
    lookAt(sync, root, { paths, only: true, deadline: Date.now() + LOOK_MS, isPatient: true, closes })
    return { ...done, ids: done.changes.map((change) => changeId(events.get(change)!)) }
  } catch (error) {
    failedUndos.add(call)
    throw error
  }
}
