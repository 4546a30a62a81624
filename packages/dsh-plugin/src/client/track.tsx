import type { Lane } from '@agent-sync/core/internal'
import type { KeyboardEvent } from 'react'
import { clock } from './format.ts'
import { useTab } from './hooks.ts'
import { kindName } from './words.ts'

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

/** One session's items along the time axis. It is one stop for Tab; the arrow keys move through it. */
export function Track(props: {
  lane: Lane
  ticks: { ts: number }[]
  selectedId?: number
  onSelect: (id: number) => void
}) {
  const { lane, ticks, selectedId, onSelect } = props
  const { snapshot, words } = useTab()
  const { items } = lane
  const focusable = items.find(({ id }) => id === selectedId) ?? items.at(-1)

  function move(event: KeyboardEvent<HTMLElement>): void {
    const marks = [...event.currentTarget.querySelectorAll('button')]
    const at = marks.findIndex((mark) => mark === event.target)
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: marks.length - 1 }[event.key]
    if (to === undefined) return
    event.preventDefault()
    marks[to]?.focus()
    marks[to]?.click()
  }

  return (
    <div className="as-track">
      <div role="toolbar" aria-label={lane.title || lane.shortId} onKeyDown={move}>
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
            title={`${clock(item.ts, snapshot.now, words)} ${kindName(item.kind, words)}: ${item.text}`}
            tabIndex={item === focusable ? 0 : -1}
            aria-pressed={item.id === selectedId}
            onClick={() => onSelect(item.id)}
          />
        ))}
      </div>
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
