// A patch that fails inside a script leaves no record and fires no second hook. Only the script's failure tells of it.
import { type Envelope, lastTime } from '@agent-sync/contract'
import { HOOK_SOURCE } from '@agent-sync/contract/internal'
import type { Sync } from '../sync.ts'
import { toEntries } from './entries.ts'
import { MARKED_MS } from './marks.ts'

const MAX_CALLS = 200

/** Marks as failed the edits that a hook saw start within a failed script, and nobody saw end. */
export function failOpenEdits(sync: Sync, stored: readonly Envelope[]): void {
  const sinceTs = sync.now() - MARKED_MS
  const failed = stored
    .filter((envelope) => envelope.kind === 'tool' && envelope.status === 'failed' && envelope.ts > sinceTs)
    .flatMap((call) => openEditsIn(sync, call))
  if (failed.length > 0) sync.bus.append(toEntries(sync, failed))
}

function openEditsIn({ bus }: Sync, call: Envelope): Envelope[] {
  const session = bus.sessions.find(call)
  if (!session) return []
  const endedAt = lastTime(call)
  const during = bus.events
    .search({
      sessions: [session.id],
      kinds: ['tool', 'edit'],
      sinceTs: call.ts,
      beforeTs: endedAt + 1,
      limit: MAX_CALLS,
    })
    .map(({ envelope }) => envelope)
  if (!during.some((envelope) => envelope.id === call.id && envelope.kind === 'tool' && envelope.script)) return []
  return during.flatMap((edit) =>
    edit.kind === 'edit' && edit.status === 'running' && edit.sourceId === HOOK_SOURCE
      ? { ...edit, status: 'failed', endedAt }
      : [],
  )
}
