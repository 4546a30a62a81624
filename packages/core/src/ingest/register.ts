import { hears, type Session } from '@agent-sync/bus'
import { seal } from '@agent-sync/contract'
import { LIVE_SOURCE } from '@agent-sync/contract/internal'
import { type Caller, identify } from '../model/caller.ts'
import type { Sync } from '../model/sync.ts'
import { readViewer, type Viewer } from '../model/viewer.ts'
import { toEntries } from './entries.ts'

/** The caller's session, which is stored now if it is new. */
export function sessionOf(sync: Sync, caller: Caller): Session {
  const { bus } = sync
  const ref = identify(sync, caller)
  const { cwd, parentSessionId, forkedFrom, startMode = 'both' } = caller
  const known = bus.sessions.find(ref)
  const lacksParent = parentSessionId !== undefined && known?.parent === null
  const lacksOrigin = forkedFrom !== undefined && known?.forkOf === null
  if (known && (known.dropped || (known.cwd && !lacksParent && !lacksOrigin))) return known

  const envelope = seal(
    { kind: 'session', key: 'caller', ts: sync.now(), parentSessionId, forkedFrom },
    { ...ref, sourceId: LIVE_SOURCE, cwd },
  )
  const entries = toEntries(sync, [envelope])
  return bus.write(() => {
    const session = bus.sessions.ensure(ref)
    const isNewRoot = !session.cwd && !parentSessionId && !forkedFrom && bus.privacy.history(session).length === 0
    if (isNewRoot && startMode !== 'both') bus.privacy.setMode(session, startMode, 0)
    bus.append(entries)
    if (isNewRoot && caller.isOrphanFork)
      bus.privacy.adoptOrphanFork(bus.sessions.get(session.id), hears(startMode) ? 'read' : 'off')
    return bus.sessions.get(session.id)
  })
}

/** The caller as the store knows it, after storing its session if that is new. */
export function viewerOf(sync: Sync, caller: Caller): Viewer {
  if (caller.sessionId !== undefined && !sync.unwritable) sessionOf(sync, caller)
  return readViewer(sync, caller)
}
