// What a session is told beside its digest.
import { type Key, QUOTES } from '@agent-sync/bus'
import { frame, inert } from '@agent-sync/contract'
import { sessionOf } from '../ingest/register.ts'
import { type Caller, identify } from '../model/caller.ts'
import type { Sync } from '../model/sync.ts'

const TOLD_FAULT: Key<string> = 'toldFault'
const MAX_WARNINGS = 3
const STATE_MS = 86_400_000

/** The warnings that wait because nothing said before a call reaches the model. None outlives what it quotes. */
export function heldWarnings(sync: Sync, caller: Caller): string[] {
  const { sessions } = sync.bus
  const session = sessions.find(identify(sync, caller))
  return (session && sessions.state(session, QUOTES)) ?? []
}

export function holdWarnings(sync: Sync, caller: Caller, warnings: string[]): void {
  const held = warnings.length > 0 ? warnings.slice(-MAX_WARNINGS) : undefined
  sync.bus.sessions.setState(sessionOf(sync, caller), QUOTES, held, sync.now() + STATE_MS)
}

/** That the settings are wrong, once for each session and fault. */
export function untoldFault(sync: Sync, caller: Caller): string | undefined {
  const { sessions } = sync.bus
  if (!sync.settingsFault || caller.parentSessionId) return undefined
  const { message } = sync.settingsFault
  const session = sessionOf(sync, caller)
  if (sessions.state(session, TOLD_FAULT) === message) return undefined
  sessions.setState(session, TOLD_FAULT, message, sync.now() + STATE_MS)
  const effect = 'Until it is mended, claims and exclusions hold, and nothing else of other agents is shown.'
  return frame(`Tell the user that agent-sync's settings are wrong: ${inert(message)} ${effect}`)
}
