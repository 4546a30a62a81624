import type { Envelope } from './envelope.ts'

/**
 * One session's merged envelopes in the order they happened. Within a file, position decides, since
 * record times can step backwards. Everything else falls into place by time.
 */
export function inSessionOrder(envelopes: readonly Envelope[]): Envelope[] {
  const clocks = new Map<string, number>()
  return envelopes
    .toSorted((a, b) => (a.offset ?? Number.MAX_SAFE_INTEGER) - (b.offset ?? Number.MAX_SAFE_INTEGER))
    .map((envelope) => {
      if (envelope.offset === undefined) return { envelope, time: envelope.ts }
      const time = Math.max(envelope.ts, clocks.get(envelope.sourceId) ?? envelope.ts)
      clocks.set(envelope.sourceId, time)
      return { envelope, time }
    })
    .sort((a, b) => a.time - b.time)
    .map(({ envelope }) => envelope)
}

/** When the event was last heard of: its end if it has one, else its start. */
export function lastTime(envelope: Envelope): number {
  return 'endedAt' in envelope && envelope.endedAt !== undefined ? Math.max(envelope.ts, envelope.endedAt) : envelope.ts
}
