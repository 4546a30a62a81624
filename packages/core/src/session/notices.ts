// What a session is told beside its digest.
import type { Key } from '@agent-sync/bus'
import { frame, inert } from '@agent-sync/contract'
import { DAY_MS } from '@agent-sync/contract/internal'
import { sessionOf } from '../ingest/register.ts'
import type { Caller } from '../model/caller.ts'
import type { Sync } from '../model/sync.ts'

const TOLD_FAULT: Key<string> = 'toldFault'
const STATE_MS = DAY_MS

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
