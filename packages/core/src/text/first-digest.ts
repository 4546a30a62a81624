// A newcomer needs to know where each peer stands, not each thing that it has concluded on the way.
import { type Envelope, oneLine } from '@agent-sync/contract'
import { activityOfFamily, activityText } from '../model/activity.ts'
import { USER } from '../model/caller.ts'
import { nameOf } from '../model/names.ts'
import { processesOf } from '../model/processes.ts'
import type { Sync } from '../model/sync.ts'
import type { Viewer } from '../model/viewer.ts'
import type { NewsItem } from '../news/news.ts'
import { type Standing, standingOf } from '../query/standing.ts'
import { standingLines } from './standing.ts'
import { eventsByPeer, headingOf, type Line } from './work-lines.ts'

export interface Introduction {
  heading: string
  standing: Standing
  /** One of the latest peers, of which all is told before any older one gets room. */
  isLatest: boolean
}

const TITLE_CHARS = 50
const LATEST_PEERS = 2
/** A digest has no room for more. */
const MAX_PEERS = 12

/** By the number of each peer's root session. One that only left a note or a claim needs none. */
export function introduce(sync: Sync, viewer: Viewer, items: readonly NewsItem[]): Map<number, Introduction> {
  const { projects } = viewer
  const processes = processesOf(sync, { isQuick: true })
  const work = items.filter(
    ({ envelope: { kind, participant } }) => kind !== 'note' && kind !== 'claim' && participant !== USER,
  )
  const peers = eventsByPeer(sync, work).slice(0, MAX_PEERS)
  return new Map(
    peers.map(([peer], index) => {
      const standing = standingOf(sync, viewer, peer, { projects, processes })
      const title = viewer.events.titleOf(peer) ?? ''
      const isRepeated = standing.request !== null && standing.request.slice(0, 20) === oneLine(title, 99).slice(0, 20)
      const name = isRepeated ? nameOf(sync, peer) : headingOf(sync, peer, projects, TITLE_CHARS)
      const heading = `${name} (${activityText(activityOfFamily(sync, peer, processes))})`
      return [peer.id, { heading, standing, isLatest: index < LATEST_PEERS }]
    }),
  )
}

/** Always three groups, so that every peer's sections line up. */
export function introductionLines(introduction: Introduction | undefined, nowMs: number, maxChars: number): Line[][] {
  if (!introduction) return [[], [], []]
  const groups = standingLines(introduction.standing, nowMs, maxChars)
  return introduction.isLatest ? [groups.flat(), [], []] : groups
}

/** Whether the introduction makes a line about this event needless. */
export function isIntroduced(envelope: Envelope, introduction: Introduction | undefined): boolean {
  if (!introduction) return false
  if (envelope.kind !== 'command') return envelope.kind === 'prompt' || envelope.kind === 'answer'
  return introduction.standing.running.some(({ startedAt }) => startedAt === envelope.ts)
}
