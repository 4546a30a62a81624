import { QUOTES, type Session } from '@agent-sync/bus'
import { DAY_MS } from '@agent-sync/contract/internal'
import type { Sync } from '../model/sync.ts'

const MAX_WARNINGS = 3
const KEPT_MS = DAY_MS

/** Keeps a warning for the session's next news. None outlives what it quotes. */
export function queueWarning(sync: Sync, session: Session, message: string, deadline?: number): void {
  sync.bus.write(() => {
    const queued = [...queuedWarnings(sync, session), message]
    sync.bus.sessions.setState(session, QUOTES, queued.slice(-MAX_WARNINGS), sync.now() + KEPT_MS)
  }, deadline)
}

export function queuedWarnings({ bus }: Sync, session: Session | undefined): string[] {
  return (session && bus.sessions.state(session, QUOTES)) ?? []
}

export function takeWarnings(sync: Sync, session: Session | undefined): string[] {
  const queued = queuedWarnings(sync, session)
  if (queued.length > 0) sync.bus.sessions.setState(session!, QUOTES, undefined)
  return queued
}
