import { DAY_MS, HOUR_MS, MINUTE_MS } from '@agent-sync/contract/browser'
import type { Item, Lane, View } from '@agent-sync/core/page'
import { useState } from 'react'
import { useUi } from '../context.ts'
import { duration, ticksOf } from '../format.ts'
import { Empty } from '../parts/cards.tsx'
import { Button, Choice, Filter } from '../parts/controls.tsx'
import { Glyph, ItemLine, Time } from '../parts/events.tsx'
import { Activity, Badge, usePrograms } from '../parts/who.tsx'
import { useSteadyOrder } from '../use-steady-order.ts'
import { placeOf, Track } from './track.tsx'

interface ViewProps {
  view: View
  onChange: (view: View) => void
}

const RANGES_MS = [15 * MINUTE_MS, HOUR_MS, 6 * HOUR_MS, DAY_MS, 7 * DAY_MS, 30 * DAY_MS]
const LEGEND = ['prompt', 'edit', 'command', 'answer'] as const
const MORE_LANES = 30
const MAX_LANES = 1000

export function TimelineFilters({ view, onChange }: ViewProps) {
  const { snapshot, words } = useUi()
  const { label } = usePrograms()
  const filter = (change: View['filter']) => onChange({ ...view, filter: { ...view.filter, ...change } })
  return (
    <div className="as-row">
      <Filter label={words.filterLanes} value={view.filter?.text ?? ''} onChange={(text) => filter({ text })} />
      <Choice
        label={words.any.participant}
        none={words.any.participant}
        value={view.filter?.participant}
        options={snapshot.programs
          .filter(({ isRead }) => isRead)
          .map(({ participant }) => [participant, label(participant)])}
        onChange={(participant) => filter({ participant })}
      />
      <Choice
        label={words.range}
        none={words.fit}
        value={view.rangeMs}
        options={RANGES_MS.map((ms) => [ms, words.last(duration(ms, words))])}
        onChange={(rangeMs) => onChange({ ...view, rangeMs, limit: undefined })}
      />
    </div>
  )
}

export function Timeline({ view, onChange }: ViewProps) {
  const { snapshot, words } = useUi()
  const { now, rangeMs, more, excluded, sessions, chat } = snapshot
  const lanes = useSteadyOrder(snapshot.lanes)
  const ticks = ticksOf(now, rangeMs, words)
  const isFiltered = Boolean(view.filter?.participant ?? view.filter?.text)
  const hasTracks = lanes.some(({ items }) => items.length > 0)
  const isAlone = !more && lanes.every(({ sessionId }) => sessionId === chat?.sessionId)

  return (
    <>
      {hasTracks && (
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
          <LaneRow key={lane.sessionId} lane={lane} ticks={ticks} />
        ))}
      </ul>
      {isFiltered
        ? lanes.length === 0 && <Empty title={words.noLanes} />
        : isAlone && <Empty {...(excluded ? words.excluded : words.empty)} />}
      {(hasTracks || more) && (
        <footer>
          {LEGEND.map((kind) => (
            <span key={kind}>
              <Glyph kind={kind} outcome="ok" /> {kind === 'answer' ? words.conclusion : words.kinds[kind]}
            </span>
          ))}
          {more && lanes.length < MAX_LANES && (
            <span className="as-end">
              {words.shown(lanes.length, sessions)}
              <Button onClick={() => onChange({ ...view, limit: Math.min(MAX_LANES, lanes.length + MORE_LANES) })}>
                {words.more}
              </Button>
            </span>
          )}
        </footer>
      )}
    </>
  )
}

function LaneRow({ lane, ticks }: { lane: Lane; ticks: { ts: number }[] }) {
  const { snapshot, words, go } = useUi()
  const { colour } = usePrograms()
  const { sessionId: session, participant, subagents, isPrivate, lastActiveAt } = lane
  const [pointed, point] = useState<Item>()
  const shown = pointed ?? lane.items.at(-1)
  const open = (around?: number) => isPrivate || go({ name: 'session', session, around })

  return (
    <li className="as-lane" style={colour(participant)}>
      <button className="as-heading" disabled={isPrivate} onClick={() => open()}>
        <Badge participant={participant} />
        <strong>{lane.title || lane.shortId}</strong>
        {session === snapshot.chat?.sessionId && <span className="as-tag">{words.thisChat}</span>}
        {session === snapshot.chat?.binding?.sessionId && <span className="as-tag">{words.bound}</span>}
        {subagents > 0 && <span className="as-tag">{words.subagents(subagents)}</span>}
        <span className="as-end" />
        {!shown && lastActiveAt && <Time ts={lastActiveAt} isRelative />}
        <Activity session={lane} />
      </button>
      {shown && <Track lane={lane} ticks={ticks} onPoint={point} onOpen={open} />}
      {shown && <ItemLine item={shown} />}
    </li>
  )
}
