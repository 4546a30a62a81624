import type { Lane } from '@agent-sync/core/internal'
import { useRef, useState } from 'react'
import { ago, clock, DAY_MS, duration, HOUR_MS, MINUTE_MS, ticksOf } from './format.ts'
import { useTab } from './hooks.ts'
import { Badge, Card, Glyph, Outcome, Segments } from './parts.tsx'
import { SessionPanel } from './session-panel.tsx'
import { placeOf, Track } from './track.tsx'

interface Selection {
  sessionId: string
  itemId?: number
}

/** What the person chose. Undefined fits the range to the current work. */
export interface Range {
  ms: number | undefined
  choose: (ms: number | undefined) => void
}

const RANGES_MS = [0, 15 * MINUTE_MS, HOUR_MS, 6 * HOUR_MS, DAY_MS, 7 * DAY_MS, 30 * DAY_MS]
const LEGEND = ['prompt', 'edit', 'command', 'answer'] as const

export function Timeline({ range }: { range: Range }) {
  const { snapshot, words, chatId } = useTab()
  const { now, rangeMs, more, excluded } = snapshot
  const [selection, select] = useState<Selection>()
  const lanes = useSteadyOrder(snapshot.lanes)
  const ticks = ticksOf(now, rangeMs, words)
  const options = RANGES_MS.map((value) => ({ value, label: value ? duration(value, words) : words.fit }))
  const isAlone = lanes.every(({ sessionId }) => sessionId === chatId)

  return (
    <Card
      title={words.timeline}
      tools={
        <Segments
          label={words.range}
          value={range.ms ?? 0}
          options={options}
          onChange={(ms) => range.choose(ms || undefined)}
        />
      }
    >
      {lanes.length > 0 && (
        <div className="as-axis" aria-hidden>
          {ticks.map(({ ts, label }) => (
            <span key={ts} style={{ left: `${placeOf(ts, snapshot)}%` }}>
              {label}
            </span>
          ))}
        </div>
      )}
      <ul>
        {lanes.map((lane) => (
          <LaneRow
            key={lane.sessionId}
            lane={lane}
            ticks={ticks}
            selection={selection?.sessionId === lane.sessionId ? selection : undefined}
            onSelect={select}
          />
        ))}
      </ul>
      {isAlone && !more && (
        <div className="as-empty">
          <strong>{excluded ? words.excluded.title : words.empty.title}</strong>
          <p>{excluded ? words.excluded.advice : words.empty.advice}</p>
        </div>
      )}
      {(lanes.length > 0 || more) && (
        <footer>
          {LEGEND.map((kind) => (
            <span key={kind}>
              <Glyph kind={kind} outcome="ok" /> {kind === 'answer' ? words.conclusion : words.kinds[kind]}
            </span>
          ))}
          {more && <span className="as-end">{words.moreSessions}</span>}
        </footer>
      )}
    </Card>
  )
}

/** A new session comes in at the top, and no lane moves under the pointer just because it was the last to act. */
function useSteadyOrder(lanes: Lane[]): Lane[] {
  const order = useRef<string[]>([])
  const placed = lanes.filter(({ sessionId }) => order.current.includes(sessionId))
  const oldest = Math.min(...placed.map(({ lastActiveAt }) => lastActiveAt ?? 0))
  const fresh = lanes.filter((lane) => !placed.includes(lane))
  const next = [
    ...fresh.filter(({ lastActiveAt }) => (lastActiveAt ?? 0) >= oldest),
    ...placed.sort((a, b) => order.current.indexOf(a.sessionId) - order.current.indexOf(b.sessionId)),
    ...fresh.filter(({ lastActiveAt }) => (lastActiveAt ?? 0) < oldest),
  ]
  order.current = next.map(({ sessionId }) => sessionId)
  return next
}

function LaneRow(props: {
  lane: Lane
  ticks: { ts: number }[]
  selection?: Selection
  onSelect: (selection?: Selection) => void
}) {
  const { lane, ticks, selection, onSelect } = props
  const { snapshot, words, chatId } = useTab()
  const { sessionId, participant, activity, idleReason, lastSignAt, lastActiveAt, subagents } = lane
  const heading = useRef<HTMLButtonElement>(null)
  const latest = lane.items.at(-1)
  const selectItem = (itemId?: number) => onSelect({ sessionId, itemId })

  return (
    <li
      className="as-lane"
      data-participant={participant}
      data-open={selection && ''}
      onKeyDown={({ key }) => {
        if (key !== 'Escape' || !selection) return
        onSelect(undefined)
        heading.current?.focus()
      }}
    >
      <button
        ref={heading}
        className="as-heading"
        aria-expanded={!!selection}
        onClick={() => onSelect(selection ? undefined : { sessionId })}
      >
        <Badge participant={participant} />
        <strong>{lane.title || lane.shortId}</strong>
        {sessionId === chatId && <span className="as-tag">{words.thisChat}</span>}
        {sessionId === snapshot.chat.binding?.sessionId && <span className="as-tag">{words.bound}</span>}
        {subagents > 0 && <span className="as-tag">{words.subagents(subagents)}</span>}
        <span className="as-status as-end" data-tone={idleReason ? 'denied' : activity}>
          {lastSignAt === undefined
            ? words.activities[idleReason === 'interrupted' ? idleReason : activity]
            : words.silentSince(clock(lastSignAt, snapshot.now, words))}
        </span>
      </button>
      <Track lane={lane} ticks={ticks} selectedId={selection?.itemId} onSelect={selectItem} />
      {selection ? (
        <SessionPanel lane={lane} selectedId={selection.itemId} onSelect={selectItem} />
      ) : (
        latest && (
          <p className="as-line">
            <Glyph {...latest} />
            <span data-kind={latest.kind}>{latest.text}</span>
            <Outcome item={latest} />
            <time className="as-end">{ago(lastActiveAt ?? latest.ts, snapshot.now, words)}</time>
          </p>
        )
      )}
    </li>
  )
}
