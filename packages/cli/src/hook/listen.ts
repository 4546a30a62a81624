import type { HookAnswer, HookEvent, Machine } from '@agent-sync/contract/host'
import { HOUR_MS } from '@agent-sync/contract/internal'
import { openSync } from '@agent-sync/core'
import { listenForNotes } from '@agent-sync/core/session'
import { PARTICIPANTS } from '@agent-sync/participants'

/** Most commands are over by then, and the hook that gates this one has recorded its start. */
const DELAY_MS = 1500
/** Just under the time that `connect` gives this hook. */
const LIMIT_MS = 23 * HOUR_MS

/** The hook that runs in the background, for as long as its session is inside a command. */
export async function listen(participant: string, event: HookEvent, machine: Machine): Promise<HookAnswer> {
  const { sessionId, parentSessionId, cwd } = event
  if (parentSessionId) return {}
  await new Promise((resolve) => setTimeout(resolve, DELAY_MS))
  const sync = await openSync({ ...PARTICIPANTS, machine, isHook: true, toleratesBadSettings: true })
  try {
    if (sync.settingsFault || !sync.settings.participants.includes(participant)) return {}
    return { context: await listenForNotes(sync, { participant, sessionId, cwd }, LIMIT_MS) }
  } finally {
    sync.close()
  }
}
