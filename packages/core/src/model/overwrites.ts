// The overwrites of the last day, kept for the person. They hold line numbers and no text, so none outlives what it quotes.
import type { Key, Session } from '@agent-sync/bus'
import { DAY_MS } from '@agent-sync/contract/internal'
import { type ChangeEvent, linesBefore } from './changes.ts'
import type { Sync } from './sync.ts'

export interface KeptOverwrite {
  /** The row of the change that removed the lines. */
  change: number
  ts: number
  /** The root session that had written them. */
  writer: number
  /** Their places in the version before that change, from 0. */
  lines: number[]
}

const OVERWRITES: Key<KeptOverwrite[]> = 'overwrites'
const KEPT_MS = DAY_MS
const MAX_OVERWRITES = 50
const MAX_LINES = 200

export function keepOverwrites(
  sync: Sync,
  losses: readonly { event: ChangeEvent; writer: Session; lines: string[] }[],
  deadline: number,
): void {
  const added = losses.map(({ event, writer, lines }) => {
    const before = linesBefore(sync, event)
    const places = lines.slice(0, MAX_LINES).map((line) => before.indexOf(line))
    return { change: event.id, ts: sync.now(), writer: writer.id, lines: places.filter((place) => place >= 0) }
  })
  sync.bus.write(
    () => sync.bus.meta.set(OVERWRITES, [...added, ...keptOverwrites(sync)].slice(0, MAX_OVERWRITES)),
    deadline,
  )
}

/** Newest first. */
export function keptOverwrites(sync: Sync): KeptOverwrite[] {
  return (sync.bus.meta.get(OVERWRITES) ?? []).filter(({ ts }) => sync.now() - ts < KEPT_MS)
}
