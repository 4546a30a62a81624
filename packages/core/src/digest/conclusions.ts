// Some programs and models do not mark an answer as their conclusion. What follows it tells.
import type { StoredEvent } from '@agent-sync/bus'
import type { Kind } from '@agent-sync/contract'
import type { Sync } from '../sync.ts'
import { MINUTE_MS } from './cursor.ts'

const WORK: Kind[] = ['answer', 'command', 'edit', 'read', 'tool']

/**
 * The event, with an unmarked answer marked as far as that can be told yet. It is a conclusion when it is the last
 * work of a turn that did not break off, or nothing has followed it for a minute.
 */
export function withConclusionMarked({ bus, now }: Sync, event: StoredEvent): StoredEvent {
  if (!isUnmarkedAnswer(event)) return event
  const { envelope, session } = event
  const [boundary] = bus.events.turnsAfter(session, envelope.ts).sort((a, b) => a.ts - b.ts)
  const stretch = { sinceTs: envelope.ts, ...(boundary && { beforeTs: boundary.ts + 1 }) }
  const [lastWork] = bus.events.search({ sessions: [session], kinds: WORK, ...stretch, limit: 1 })
  const isLast = lastWork?.id === event.id
  if (isLast && !boundary && now() - envelope.ts < MINUTE_MS) return event

  const brokeOff = boundary?.kind === 'turn' && (boundary.phase === 'aborted' || boundary.phase === 'failed')
  return { ...event, envelope: { ...envelope, final: isLast && !brokeOff } as StoredEvent['envelope'] }
}

export function isUnmarkedAnswer({ envelope }: StoredEvent): boolean {
  return envelope.kind === 'answer' && envelope.final === undefined
}
