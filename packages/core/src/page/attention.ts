// What needs the person, and what they have cleared away.
import { readFileSync, statSync } from 'node:fs'
import { type Key, kindsThatAre } from '@agent-sync/bus'
import { displayPath, oneLine, redact } from '@agent-sync/contract'
import { attempt, DAY_MS, MINUTE_MS } from '@agent-sync/contract/internal'
import { toReadable } from '@agent-sync/workspace'
import { USER } from '../model/caller.ts'
import { changeId, isChange, linesBefore } from '../model/changes.ts'
import { keptOverwrites } from '../model/overwrites.ts'
import { assertWritable, type Sync } from '../model/sync.ts'
import { type Actor, toActor } from '../query/overview/actors.ts'
import { type Involvement, type StoppedCall, stoppedCalls, toInvolvement } from '../query/overview/disputes.ts'
import { type Item, toItem } from '../query/overview/items.ts'
import type { Timeline } from '../query/overview/timeline.ts'
import type { Asker } from './asker.ts'
import type { PageNote } from './notes.ts'

type Matter =
  /** `lines` are the first of the `count` that are still missing from the file. `change` is for `undo`. */
  | {
      kind: 'overwrite'
      by: Involvement
      writer: Actor
      certain: boolean
      path: string
      change: string
      lines: string[]
      count: number
    }
  | ({ kind: 'stop' } & StoppedCall)
  /** `silent` may be at work for all we can tell. */
  | { kind: 'dead'; how: 'silent' | 'died' | 'failed'; actor: Actor; last?: Item }
  | { kind: 'note'; note: PageNote }

export type Concern = Matter & { id: string; ts: number; isCleared: boolean }

/** When each concern was cleared, by its id. */
const CLEARED: Key<Record<string, number>> = 'cleared'
const CLEARED_KEPT_MS = 30 * DAY_MS
/** An agent gets this long to answer a note. */
const ANSWER_MS = 5 * MINUTE_MS
const QUOTED_LINES = 3
const LINE_CHARS = 160
const MAX_FILE_BYTES = 4_000_000

/** Lost work first, then questions to the person, then the rest by time. */
export function attention(
  asker: Asker,
  from: { stops: StoppedCall[]; live: Timeline['live']; notes: PageNote[] },
): Concern[] {
  const { sync } = asker
  const cleared = sync.bus.meta.get(CLEARED) ?? {}
  const unanswered = from.notes.filter((note) => isUnanswered(note, sync.now()))
  const concerns = [
    ...overwrites(asker),
    ...from.stops.map((stop) => ({ ...stop, kind: 'stop' as const, id: stopId(stop) })),
    ...from.live.filter(({ activity }) => activity !== 'working').map((session) => deadRun(asker, session)),
    ...unanswered.map((note) => ({ kind: 'note' as const, id: `note ${note.id}`, ts: note.ts, note })),
  ]
  const rank = (matter: Matter) =>
    matter.kind === 'overwrite' ? 0 : matter.kind === 'note' && matter.note.to?.participant === USER ? 1 : 2
  return concerns
    .map((concern) => ({ ...concern, isCleared: concern.id in cleared }))
    .sort((a, b) => rank(a) - rank(b) || b.ts - a.ts)
}

/** How many stopped calls the person has not cleared. */
export function countStops({ sync, person, chat }: Asker): number {
  const cleared = sync.bus.meta.get(CLEARED) ?? {}
  return stoppedCalls(sync, person, chat?.family).filter((stop) => !stop.ran && !(stopId(stop) in cleared)).length
}

/** It changes nothing for any agent. */
export function setCleared(sync: Sync, ids: readonly string[], isCleared: boolean): void {
  const { bus } = sync
  assertWritable(sync)
  bus.write(() => {
    const earlier = Object.entries(bus.meta.get(CLEARED) ?? {})
    const kept = earlier.filter(([id, ts]) => !ids.includes(id) && sync.now() - ts < CLEARED_KEPT_MS)
    bus.meta.set(
      CLEARED,
      Object.fromEntries([...kept, ...(isCleared ? ids.map((id) => [id, sync.now()] as const) : [])]),
    )
  })
}

const stopId = ({ ts, evidence }: StoppedCall) => `stop ${ts} ${evidence.item.id}`

function isUnanswered({ to, ts, state, isQuestion }: PageNote, now: number): boolean {
  const isWaiting = state === 'queued' || state === 'delivered'
  return (
    isWaiting && (to?.participant === USER ? isQuestion : (isQuestion || state === 'queued') && now - ts > ANSWER_MS)
  )
}

/** One is over once its lines are back, however they came back. */
function overwrites({ sync, person }: Asker) {
  return keptOverwrites(sync).flatMap(({ change, ts, writer: id, lines: places }) => {
    const [event] = sync.bus.events.byIds([change])
    const writer = sync.bus.sessions.get(id)
    if (!event || !isChange(event) || !writer || writer.hidden) return []
    const { path, certain } = event.envelope
    if (!person.projects.includes(event.elsewhere ?? sync.bus.sessions.get(event.session).project ?? 0)) return []

    const before = linesBefore(sync, event)
    const now = new Set(currentLines(path))
    const missing = places.flatMap((place) => before[place] ?? []).filter((line) => !now.has(line.trim()))
    if (missing.length === 0) return []
    const lines = redact(missing.join('\n')).split('\n', QUOTED_LINES)
    return {
      kind: 'overwrite' as const,
      id: `overwrite ${change} ${id}`,
      ts,
      by: toInvolvement(sync, person, event),
      writer: toActor(sync, person, writer),
      certain,
      path: displayPath(person.caller.cwd, path),
      change: changeId(event),
      lines: lines.map((line) => oneLine(line, LINE_CHARS)),
      count: missing.length,
    }
  })
}

function currentLines(path: string): string[] {
  const isReadable = () => statSync(path).isFile() && statSync(path).size < MAX_FILE_BYTES
  const text = attempt(() => (isReadable() ? toReadable(readFileSync(path)) : '')) ?? ''
  return text.split('\n').map((line) => line.trim())
}

function deadRun({ sync, person }: Asker, session: Timeline['live'][number]) {
  const { participant, sessionId, shortId, title, activity, lastSignAt, lastActiveAt } = session
  const { id } = sync.bus.sessions.find(session)!
  const accept = (envelope: { kind: string; phase?: string }) => envelope.kind !== 'turn' || envelope.phase === 'failed'
  const [last] = person.events.search({
    sessions: [id],
    projects: person.projects,
    kinds: kindsThatAre('drawn'),
    accept,
    limit: 1,
  })
  const ts = lastSignAt ?? lastActiveAt ?? 0
  return {
    kind: 'dead' as const,
    id: `dead ${id} ${ts}`,
    ts,
    how:
      activity === 'failed' ? ('failed' as const) : lastSignAt === undefined ? ('died' as const) : ('silent' as const),
    actor: { participant, sessionId, shortId, title },
    ...(last && { last: toItem(sync, last, person.caller.cwd) }),
  }
}
