import type { Item, Lane } from '@agent-sync/core/page'
import { useUi } from '../context.ts'
import { Toolbar } from '../parts/controls.tsx'
import { kindName } from '../words/index.ts'

interface Span {
  now: number
  rangeMs: number
}

/** How far along the track a time lies, in per cent. */
export function placeOf(ts: number, { now, rangeMs }: Span): number {
  return Math.min(100, Math.max(0, 100 - ((now - ts) / rangeMs) * 100))
}

function stretchOf({ ts, endTs }: { ts: number; endTs: number }, span: Span) {
  const left = placeOf(ts, span)
  return { left: `${left}%`, width: `${placeOf(endTs, span) - left}%` }
}

/** One session's items along the time axis: words above, edits in the middle and commands below. */
export function Track(props: {
  lane: Lane
  ticks: { ts: number }[]
  /** The item under the pointer or the focus. */
  onPoint: (item: Item | undefined) => void
  onOpen: (id: number) => void
}) {
  const { lane, ticks, onPoint, onOpen } = props
  const { snapshot, words } = useUi()
  const { items } = lane

  return (
    <div className="as-track" onMouseLeave={() => onPoint(undefined)} onBlur={() => onPoint(undefined)}>
      <Toolbar label={lane.title || lane.shortId}>
        {lane.isCut && (
          <i className="as-cut" title={words.cut} style={stretchOf({ ts: 0, endTs: items[0]!.ts }, snapshot)} />
        )}
        {turnsOf(lane, snapshot.now).map((turn, index) => (
          <i key={index} className="as-turn" style={stretchOf(turn, snapshot)} />
        ))}
        {ticks.map(({ ts }) => (
          <i key={ts} className="as-tick" style={{ left: `${placeOf(ts, snapshot)}%` }} />
        ))}
        {items.map((item) => (
          <button
            key={item.id}
            className="as-mark"
            data-kind={item.kind}
            data-outcome={item.outcome}
            style={item.kind === 'command' ? stretchOf(item, snapshot) : { left: `${placeOf(item.ts, snapshot)}%` }}
            aria-label={`${kindName(item.kind, words)}: ${item.text}`}
            tabIndex={item === items.at(-1) ? 0 : -1}
            onMouseEnter={() => onPoint(item)}
            onFocus={() => onPoint(item)}
            onClick={() => onOpen(item.id)}
          />
        ))}
      </Toolbar>
    </div>
  )
}

/** The stretches from each request to the last thing done for it. */
function turnsOf({ items, activity }: Lane, now: number): { ts: number; endTs: number }[] {
  const turns: { ts: number; endTs: number }[] = []
  for (const { kind, ts, endTs } of items) {
    const turn = turns.at(-1)
    if (turn && kind !== 'prompt') turn.endTs = Math.max(turn.endTs, endTs)
    else turns.push({ ts, endTs })
  }
  if (activity === 'working' && turns.length > 0) turns.at(-1)!.endTs = now
  return turns
}
