import { SyncError } from '@agent-sync/contract'
import { newKey, record } from '../ingest/record.ts'
import { viewerOf } from '../ingest/register.ts'
import type { Caller } from '../model/caller.ts'
import type { Sync } from '../model/sync.ts'
import { assertShares } from '../model/viewer.ts'
import { absolutePaths } from './targets.ts'

export function note(
  sync: Sync,
  caller: Caller,
  { text, paths }: { text?: string; paths?: readonly string[] },
): { noted: true } {
  if (!text?.trim()) throw new SyncError('bad-argument', 'A note needs text.')
  assertShares(sync, viewerOf(sync, caller))
  const about = paths?.length ? absolutePaths(sync, caller, { paths }) : undefined
  record(sync, caller, [{ kind: 'note', key: newKey(sync, 'note'), ts: sync.now(), text, paths: about }])
  return { noted: true }
}
