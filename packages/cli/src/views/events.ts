import { formatTime } from '@agent-sync/contract/internal'
import { hashText } from '@agent-sync/contract/parser'
import type { Hit } from '@agent-sync/core/internal'
import type { Style } from '../terminal/output.ts'
import { type Cell, dim, table } from '../terminal/table.ts'

const COLOURS: Style[] = ['cyan', 'magenta', 'yellow', 'blue']

export type EventRow = Pick<Hit, 'ts' | 'participant' | 'shortId' | 'kind' | 'text'>

export function hitsView(hits: readonly EventRow[]): string {
  return table(
    hits.map(({ ts, participant, shortId, kind, text }) => [
      dim(formatTime(ts)),
      participantCell(participant),
      shortId,
      dim(kind),
      text,
    ]),
  )
}

/** Its columns have fixed widths, since the later lines are not known yet. */
export function liveView(events: readonly EventRow[]): string {
  const rows = events.map(({ ts, participant, shortId, kind, text }) => [
    dim(formatTime(ts).slice(5)),
    participantCell(participant, 11),
    shortId.padEnd(16),
    dim(kind.padEnd(7)),
    text,
  ])
  return table(rows, { fit: true })
}

/** Each program keeps its colour from one command to the next. */
export function participantCell(participant: string, width = 0): Cell {
  return { text: participant.padEnd(width), style: COLOURS[hashText(participant).charCodeAt(0) % COLOURS.length] }
}
