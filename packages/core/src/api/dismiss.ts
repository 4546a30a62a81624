import { SyncError } from '@agent-sync/contract'
import { viewerOf } from '../ingest/register.ts'
import { activityOfFamily, type SessionActivity } from '../model/activity.ts'
import { type Caller, USER } from '../model/caller.ts'
import { DISMISSED_AT } from '../model/processes.ts'
import { assertWritable, type Sync } from '../model/sync.ts'
import { findSession } from '../query/lookup.ts'

/**
 * The person says that a session's turn and commands are over, where the system cannot tell. What is seen to run, and
 * what the session does later, still count. Gives its activity afterwards.
 */
export function dismiss(sync: Sync, caller: Caller, session: string): SessionActivity {
  const { sessions } = sync.bus
  assertWritable(sync)
  if (caller.participant !== USER)
    throw new SyncError('bad-argument', 'Only the user can dismiss a session. Ask them whether it still runs.')
  const root = sessions.rootOf(findSession(sync, viewerOf(sync, caller), session))
  sessions.setState(root, DISMISSED_AT, sync.now())
  return activityOfFamily(sync, root)
}
