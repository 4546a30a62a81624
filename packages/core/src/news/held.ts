import { QUOTES, type Session } from '@agent-sync/bus'
import type { Sync } from '../model/sync.ts'

const MAX_HELD = 5
const HELD_MS = 86_400_000

/** Keeps a message for the session's next news. None outlives what it quotes. */
export function hold({ bus, now }: Sync, session: Session, message: string, deadline?: number): void {
  bus.write(() => {
    const held = [...(bus.sessions.state(session, QUOTES) ?? []), message]
    bus.sessions.setState(session, QUOTES, held.slice(-MAX_HELD), now() + HELD_MS)
  }, deadline)
}

export function heldFor({ bus }: Sync, session: Session | undefined): string[] {
  return (session && bus.sessions.state(session, QUOTES)) ?? []
}

export function takeHeld(sync: Sync, session: Session | undefined): string[] {
  const held = heldFor(sync, session)
  if (held.length > 0) sync.bus.sessions.setState(session!, QUOTES, undefined)
  return held
}
