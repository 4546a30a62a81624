// Some programs and models do not mark an answer as their conclusion. What follows it tells.
import type { Envelope, EnvelopeOf } from '@agent-sync/contract'
import type { Kind } from '@agent-sync/contract/internal'
import type { Sync } from '../model/sync.ts'

const QUIET_MS = 60_000
const TELLS: Kind[] = ['answer', 'command', 'edit', 'read', 'tool', 'prompt', 'turn']

/** A file's batch, with each answer marked that something follows in it. */
export function withConclusions(batch: readonly Envelope[]): Envelope[] {
  const following = new Map<string, Envelope>()
  return batch
    .toReversed()
    .map((envelope) => {
      const next = following.get(envelope.sessionId)
      if (TELLS.includes(envelope.kind) && !isResult(envelope)) following.set(envelope.sessionId, envelope)
      const isUnmarked = envelope.kind === 'answer' && envelope.final === undefined
      return isUnmarked && next && next.ts >= envelope.ts ? { ...envelope, final: isConclusion(next) } : envelope
    })
    .reverse()
}

/** The same for stored answers since then, of which a minute's silence makes a conclusion too. Catch up first. */
export function settleConclusions(sync: Sync, { sinceTs, deadline }: { sinceTs: number; deadline?: number }): void {
  const { bus } = sync
  const settled = bus.allEvents.unmarkedAnswers(sinceTs).flatMap((event) => {
    const next = bus.allEvents.nextAfter(event, TELLS)
    if (!next && sync.now() - event.envelope.ts < QUIET_MS) return []
    return { event, final: !next || isConclusion(next.envelope) }
  })
  if (settled.length === 0) return
  bus.write(() => {
    for (const { event, final } of settled) bus.amend(event, { ...(event.envelope as EnvelopeOf<'answer'>), final })
  }, deadline)
}

/** An answer is one when it is the last work of a turn that did not break off. */
function isConclusion(next: Envelope): boolean {
  return next.kind === 'turn' ? next.phase !== 'aborted' && next.phase !== 'failed' : next.kind === 'prompt'
}

/** Of a call that began in an earlier batch. */
export function isResult(envelope: Envelope): boolean {
  return 'status' in envelope && envelope.cwd === ''
}
