import { oneLine, printable } from '@agent-sync/contract'
import { formatTime } from '@agent-sync/contract/internal'
import { hashText } from '@agent-sync/contract/parser'
import type { Hit } from '@agent-sync/core/internal'
import { paint, type Style } from '../terminal/output.ts'
import { stdout } from '../terminal/streams.ts'
import { type Cell, dim, table } from '../terminal/table.ts'

const COLOURS: Style[] = ['cyan', 'magenta', 'yellow', 'blue']

type EventRow = Pick<Hit, 'ts' | 'participant' | 'shortId' | 'kind' | 'text'>

const TITLE_CHARS = 40

/** A terminal gets each match on a line of its own. A pipe gets one line for each hit. */
export function hitsView(hits: readonly Hit[]): string {
  const rows = hits.map(({ id, ts, participant, shortId, title, kind }) => [
    dim(formatTime(ts)),
    participantCell(participant),
    shortId,
    oneLine(title, TITLE_CHARS),
    dim(id),
    dim(kind),
  ])
  if (!stdout.terminal()) return table(rows.map((row, index) => [...row, hits[index]!.text]))
  const heads = table(rows).split('\n')
  return hits.map(({ text }, index) => `${heads[index]}\n  ${text}`).join('\n')
}

/** Each text as it was written, under its time, kind and id. */
export function conversationView(events: readonly Hit[], anchor: string | undefined): string {
  const { participant, shortId, title } = events[0]!
  const blocks = events.map(({ id, ts, kind, text }) => {
    const heading = paint(id === anchor ? 'inverse' : 'dim', `── ${formatTime(ts)}  ${kind}  ${id}`)
    return `${heading}\n${printable(text).trimEnd()}`
  })
  return [table([[participantCell(participant), shortId, title]]), ...blocks].join('\n\n')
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
