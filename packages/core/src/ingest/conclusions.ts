// Some programs and models do not mark an answer as their conclusion. What follows it tells.
import type { StoredEvent } from '@agent-sync/bus'
import type { EnvelopeOf, Kind } from '@agent-sync/contract'
import type { Sync } from '../model/sync.ts'

const QUIET_MS = 60_000
const CONTINUES_TURN: Kind[] = ['answer', 'command', 'edit', 'read', 'tool']

/** Marks the unmarked answers since then, as far as can be told yet. What follows them must have been read. */
export function settleConclusions(sync: Sync, { sinceTs, deadline }: { sinceTs: number; deadline?: number }): void {
  const { bus } = sync
  const settled = bus.allEvents.unmarkedAnswers(sinceTs).flatMap((event) => {
    const final = isConclusion(sync, event)
    return final === undefined ? [] : { event, final }
  })
  if (settled.length === 0) return
  bus.write(() => {
    for (const { event, final } of settled) bus.amend(event, { ...(event.envelope as EnvelopeOf<'answer'>), final })
  }, deadline)
}

/** It is one when it is the last work of a turn that did not break off, or nothing has followed it for a minute. */
function isConclusion({ bus, now }: Sync, { id, envelope, session }: StoredEvent): boolean | undefined {
  const [boundary] = bus.allEvents.turnsAfter(session, envelope.ts).sort((a, b) => a.ts - b.ts)
  const stretch = { sinceTs: envelope.ts, ...(boundary && { beforeTs: boundary.ts + 1 }) }
  const [lastWork] = bus.allEvents.search({ sessions: [session], kinds: CONTINUES_TURN, ...stretch, limit: 1 })
  if (lastWork?.id !== id) return false
  if (!boundary) return now() - envelope.ts < QUIET_MS ? undefined : true
  return !(boundary.kind === 'turn' && (boundary.phase === 'aborted' || boundary.phase === 'failed'))
}
