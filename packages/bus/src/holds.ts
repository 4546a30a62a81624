// A prompt may ask for privacy in words that only its model understands. So no other model is told of it, its title or
// the remarks on it until the turn has gone on: it has touched a file, run a command or given its final answer.
import type { Draft, Envelope } from '@agent-sync/contract'
import { isOwnCommand } from '@agent-sync/contract/parser'
import type { Database } from './database.ts'
import type { EventWriter } from './event-writer.ts'
import { countsAs } from './kinds.ts'
import { EVENT_COLUMNS, EVENT_JOINS, type EventRow, firstIdAt, fromRow, type StoredEvent } from './rows.ts'
import { MAX_FAMILY_DEPTH, type Session, type Sessions } from './sessions.ts'

/** Record times this far ahead of the clock are still believed. */
export const CLOCK_SLACK_MS = 60_000

const NEWEST_FIRST = `SELECT ${EVENT_COLUMNS} FROM events e ${EVENT_JOINS} WHERE e.session = ? AND e.id < ? ORDER BY e.id DESC LIMIT 8`
const HELD = `SELECT ${EVENT_COLUMNS} FROM events e INDEXED BY held_events ${EVENT_JOINS} WHERE held`

function touchesSomething(envelope: Envelope | Draft): boolean {
  // A model may switch the mode with our own command. A result that comes without its call could be that one's.
  if (envelope.kind === 'command') return envelope.command !== undefined && !isOwnCommand(envelope.command)
  return envelope.kind === 'edit' || envelope.kind === 'read'
}

/** Whether it ends the hold on what came before it. */
export function goesOn(envelope: Envelope | Draft): boolean {
  if (envelope.kind === 'answer') return envelope.final === true
  return envelope.kind === 'turn' ? envelope.phase === 'completed' : touchesSomething(envelope)
}

function isTelling(envelope: Envelope): boolean {
  return envelope.kind === 'session'
    ? envelope.title !== undefined
    : countsAs('telling', envelope.kind) && !goesOn(envelope)
}

/**
 * Those of a session's envelopes, given in the order of their records, that no model may be told of yet. `workedAt` is
 * when the session last went on outside them. Going on counts only if it is later by both place and time.
 */
export function heldAmong(envelopes: readonly Envelope[], nowMs: number, workedAt = -Infinity): Envelope[] {
  const laterWork = envelopes.map(() => workedAt)
  for (let index = envelopes.length - 1; index > 0; index--)
    laterWork[index - 1] = Math.max(laterWork[index]!, goesOn(envelopes[index]!) ? envelopes[index]!.ts : -Infinity)

  // A first title can be written before the prompt that it is made from.
  let waiting: Envelope | 'title' | undefined = laterWork[0] === -Infinity ? 'title' : undefined
  return envelopes.filter((envelope, index) => {
    if (envelope.kind === 'prompt') {
      // After the clock has stepped back, what follows a prompt is dated before it.
      const askedAt =
        envelope.ts > nowMs + CLOCK_SLACK_MS && envelopes.slice(index).some(goesOn) ? -Infinity : envelope.ts
      waiting = laterWork[index]! >= askedAt ? undefined : envelope
    }
    if (!waiting || !isTelling(envelope)) return false
    return envelope.kind === 'session' || (waiting !== 'title' && envelope.ts >= waiting.ts)
  })
}

export function createHolds(db: Database, sessions: Sessions, now: () => number) {
  const heldIn = (session: Session) =>
    db.all<EventRow>(`${HELD} AND e.session = ? ORDER BY e.seq`, session.id).map(fromRow)

  /** The time of a session's newest event of some sort. What a wrong clock dated ahead is left out. */
  function lastTimeOf(session: Session, accepts: (event: StoredEvent) => boolean): number {
    for (let beforeId = firstIdAt(now() + CLOCK_SLACK_MS); ;) {
      const page = db.all<EventRow>(NEWEST_FIRST, session.id, beforeId).map(fromRow)
      const found = page.find(accepts)
      if (found || page.length === 0) return found?.envelope.ts ?? -Infinity
      beforeId = page.at(-1)!.id
    }
  }

  /** When the session last went on, these events aside. A sub-agent's work is its parent's going on too. */
  function lastWorkedAt(session: Session, aside: Set<number>, sinceTs: number): number {
    const subagents = sessions
      .withSubagents(session)
      .filter(({ id, lastTs }) => id !== session.id && (lastTs ?? 0) >= sinceTs)
    return Math.max(
      // An answer and the next prompt can share a millisecond.
      lastTimeOf(session, ({ id, envelope }) => !aside.has(id) && goesOn(envelope)) - 0.5,
      ...subagents.map((subagent) => lastTimeOf(subagent, ({ envelope }) => touchesSomething(envelope))),
    )
  }

  /** Holds those of the `added` events that have to wait, and makes news of those that need not any more. */
  function settle(session: Session, writer: EventWriter, added: readonly StoredEvent[], depth = 0): void {
    const held = heldIn(session)
    const envelopes = [...held, ...added].map(({ envelope }) => envelope)
    const [first] = heldAmong(envelopes, now())
    const workedAt = first && lastWorkedAt(session, new Set(added.map(({ id }) => id)), first.ts)
    const waiting = new Set(first && heldAmong(envelopes, now(), workedAt))
    for (const { id, envelope } of added)
      if (waiting.has(envelope)) db.run('UPDATE events SET held = 1 WHERE id = ?', id)
    for (const { id, envelope } of held) if (!waiting.has(envelope)) writer.release(id)
    if (session.parent !== null && depth < MAX_FAMILY_DEPTH) settle(sessions.get(session.parent), writer, [], depth + 1)
  }

  return {
    settle,
    heldIn,
    /** The sessions that share nothing now, and have held events. */
    privateHolders: () =>
      db.all<Session>(
        'SELECT * FROM sessions WHERE hidden AND id IN (SELECT session FROM events INDEXED BY held_events WHERE held)',
      ),
  }
}
