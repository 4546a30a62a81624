// Parsing all of a large file takes seconds, and redacting it longer. So a deep read parses only what is not indexed
// and the stretches whose bytes hold the word, and redacts only the matches and what decides if they may be shown.
import type { Session } from '@agent-sync/bus'
import {
  type Draft,
  type Envelope,
  envelopeId,
  inSessionOrder,
  mergeAll,
  type SourceAdapter,
} from '@agent-sync/contract'
import type { Detail } from '@agent-sync/contract/parser'
import { openStretches, type Stretch, type Stretches } from '@agent-sync/follower'
import type { Sync } from '../../model/sync.ts'
import { createMatcher, type DeepRead, type Matcher } from './matcher.ts'
import { createOutline, isLandmark, isRunning, type Outline, type Place } from './outline.ts'

export interface Found {
  envelopes: Envelope[]
  /** The bulky texts that hold all the terms, redacted and cut to the match. */
  details: Detail[]
  /** There may be more matches, but none that is newer than this. */
  droppedTs: number
}

interface Match extends Place {
  /** Reasoning belongs to no call, but to its turn. */
  isReasoning?: boolean
}

/** With the envelopes of the matches come all the others that bear on whether they may be shown. */
export async function readDeeply(sync: Sync, adapter: SourceAdapter, path: string, deep: DeepRead): Promise<Found> {
  const { session, maxMatches } = deep
  const cursor = sync.bus.cursors.ofSession(session, adapter.version).find((found) => found.path === path)
  const stretches = openStretches(adapter, path, cursor ? sync.bus.checkpoints.of(cursor) : [])
  const [outline, matcher] = [createOutline(), createMatcher(adapter, path, deep)]

  const unindexed = await stretches.read((stretch) => stretch.to === Infinity && (outline.enter(stretch), true), {
    keeps: (draft) => (outline.add(draft), isLandmark(draft)),
  })
  const { matches, droppedTs } = await findMatches(stretches, outline, matcher, maxMatches)
  if (matches.length === 0) return { envelopes: inSessionOrder(unindexed), details: [], droppedTs }

  const places: Match[] = outline.lastWork ? [...matches, outline.lastWork] : matches
  const spans = places.map((place) => ({ from: startOf(sync, session, place, unindexed), to: place.at }))
  const details: Detail[] = []
  const calls = followCalls(session, places)
  const isWanted = ({ from, to }: Stretch) => calls.isOpen() || spans.some((span) => span.from < to && span.to >= from)
  const envelopes = await stretches.read(isWanted, {
    keeps: (draft) => calls.has(draft) || isLandmark(draft),
    // An output that matches is a detail.
    keepsOutput: () => false,
    deep: {
      wants: matcher.mayMatch,
      add(detail) {
        if (detail.ts > droppedTs && matcher.matchesDetail(detail)) details.push(...matcher.show(detail))
      },
    },
  })
  return { envelopes: inSessionOrder(mergeAll([...unindexed, ...envelopes])), details, droppedTs }
}

async function findMatches(stretches: Stretches, outline: Outline, matcher: Matcher, maxMatches: number) {
  const holding: Stretch[] = []
  for (const stretch of stretches.all.toReversed())
    if (holding.length <= maxMatches && stretches.mayHold(stretch, matcher.mayMatch)) holding.push(stretch)
  /** If it is set, earlier stretches were not looked at. */
  const earliest = holding[maxMatches]

  const matches: Match[] = []
  let droppedTs = -Infinity
  let isEarliest = false
  function add(match: Match): void {
    if (matches.push(match) > maxMatches) droppedTs = Math.max(droppedTs, matches.shift()!.ts)
  }
  function isWanted(stretch: Stretch): boolean {
    outline.enter(stretch)
    isEarliest = stretch === earliest
    return holding.includes(stretch)
  }
  function keeps(draft: Draft): false {
    outline.add(draft)
    if (isEarliest) droppedTs = Math.max(droppedTs, draft.ts)
    if (matcher.matchesDraft(draft)) add(outline.placeOf(draft.key, draft.ts))
    return false
  }
  function addDetail(detail: Detail): void {
    const { call, ts } = detail
    if (matcher.matchesDetail(detail)) add({ ...outline.placeOf(call ?? outline.lastListed, ts), isReasoning: !call })
  }

  await stretches.read(isWanted, { keeps, deep: { wants: matcher.mayMatch, add: addDetail } })
  return { matches, droppedTs }
}

/** An offset at or before the start of a match's call, or of its turn. */
function startOf({ bus }: Sync, session: Session, match: Match, landmarks: readonly Envelope[]): number {
  const { key = '', ts, at, begunAt, isReasoning } = match
  const start = isReasoning
    ? (landmarks.findLast((envelope) => envelope.kind === 'prompt' && envelope.ts <= ts) ??
      bus.allEvents.requestAt(session.id, ts, { orAutomatic: true }))
    : begunAt === undefined && bus.events.find({ ...session, id: envelopeId(session, key) })?.envelope
  return start === false ? begunAt! : Math.min(start?.offset ?? 0, at)
}

/** Picks out the records of these events, and of the calls that they make as scripts. */
function followCalls(session: Session, places: readonly Place[]) {
  const keys = new Set(places.map(({ key }) => key))
  const scripts = new Set<unknown>(places.map(({ key = '' }) => envelopeId(session, key)))
  const open = new Set<string>()
  return {
    isOpen: () => open.size > 0,
    has(draft: Draft): boolean {
      if ('script' in draft && scripts.has(draft.script)) keys.add(draft.key)
      if (keys.has(draft.key) && isRunning(draft)) open.add(draft.key)
      else open.delete(draft.key)
      return keys.has(draft.key)
    },
  }
}
