// Lines that a peer had just written, and that a call removed before they were seen or committed.
import type { Session, StoredEvent } from '@agent-sync/bus'
import { type Envelope, lastTime, pathKey } from '@agent-sync/contract'
import { readsOf } from '@agent-sync/ledger'
import { type Change, committedText, lostLines, type Store } from '@agent-sync/workspace'
import { USER } from '../model/caller.ts'
import { callOf, type ChangeEvent, changeIn, isChange, keptVersions, linesBefore } from '../model/changes.ts'
import { effectsOf } from '../model/commands.ts'
import { authorOf } from '../model/family.ts'
import { MARKED_MS, writeMark } from '../model/marks.ts'
import type { Sync } from '../model/sync.ts'
import { usesOf } from '../model/uses.ts'
import { ownIds, readViewer, type Viewer } from '../model/viewer.ts'

export interface Loss {
  /** The change that removed the lines. */
  event: ChangeEvent
  /** The root session that had written them. */
  writer: Session
  lines: string[]
}

const MAX_FILES = 50

/** The losses among changes that one session's calls have just made. */
export function lossesIn(sync: Sync, events: readonly ChangeEvent[], deadline: number): Loss[] {
  const store = keptVersions(sync)
  const removals = events.filter(({ envelope }) => envelope.removed > 0)
  if (!store || removals.length === 0) return []
  const { bus } = sync
  const { participant, sessionId, cwd } = removals[0]!.envelope
  const viewer = readViewer(sync, { participant, sessionId, cwd })
  const filter = { exceptSessions: ownIds(viewer), sinceTs: sync.now() - MARKED_MS }
  const writesTo = ({ envelope }: ChangeEvent) =>
    bus.events.marked({ marks: [writeMark(pathKey(envelope.path))] }, { ...filter, kinds: ['change', 'edit'] })

  const contested = removals
    .map((event) => ({ event, writes: writesTo(event) }))
    .filter(({ writes }) => writes.length > 0)
  return contested.slice(0, MAX_FILES).flatMap(({ event, writes }) => {
    if (Date.now() > deadline && event !== contested[0]!.event) return []
    const call = callOf(sync, event.envelope)?.envelope
    const sinceTs = event.envelope.ts - reachOf(sync, event, call)
    const recent = writes.filter(({ envelope }) => envelope.participant !== USER && lastTime(envelope) >= sinceTs)
    const wasSeen = createSeenTest(sync, viewer, event)
    const byWriter = Map.groupBy(recent, (write) => authorOf(sync, write).id)
    return [...byWriter].flatMap(([writer, own]) => {
      const unseen = linesLost(own, event, store).filter(({ line, ts }) => !wasSeen(line, ts))
      const lines = uncommitted(event, [...new Set(unseen.map(({ line }) => line))], deadline)
      return lines.length > 0 ? { event, writer: bus.sessions.get(writer), lines } : []
    })
  })
}

/** How old a peer's lines may be. Uncommitted work does not age out of a discard. */
function reachOf(sync: Sync, { envelope }: ChangeEvent, call: Envelope | undefined): number {
  // Such an edit names the lines that it replaces.
  if (call?.kind === 'edit' && !call.rewrite && envelope.after) return -Infinity
  const discards = call?.kind === 'command' && effectsOf(sync, call).discards.length > 0
  return discards ? Infinity : sync.settings.fileWindowMs
}

/** Whether the session has read a line of the file since it was written. */
function createSeenTest(sync: Sync, viewer: Viewer, event: ChangeEvent) {
  const { envelope } = event
  const key = pathKey(envelope.path)
  const reads = usesOf(sync, viewer, [key], 0)
    .filter((use) => use.id !== envelope.call && 'status' in use && use.status === 'done')
    .flatMap((use) =>
      readsOf(use, sync.disk).flatMap(({ target, lines }) => (target.key === key ? { ts: use.ts, lines } : [])),
    )
  const before = reads.length > 0 ? linesBefore(sync, event) : []
  return (line: string, writtenAt: number): boolean => {
    const number = before.indexOf(line) + 1
    const covers = ([first, last]: readonly [number, number]) => number > 0 && first <= number && number <= last
    return reads.some(({ ts, lines }) => ts >= writtenAt && (lines?.some(covers) ?? true))
  }
}

function linesLost(writes: StoredEvent[], { envelope }: ChangeEvent, store: Store): { line: string; ts: number }[] {
  const seenOnDisk = new Set(
    writes.filter(isChange).flatMap((write) => (write.envelope.certain ? [write.envelope.call] : [])),
  )
  function written(write: Envelope): Change | string[] {
    if (write.kind === 'change') return write.certain ? changeIn(write) : []
    if (write.kind !== 'edit' || write.status !== 'done' || seenOnDisk.has(write.id)) return []
    const patch = write.patches?.find(({ path }) => pathKey(path) === pathKey(envelope.path))?.patch ?? ''
    return patch.split('\n').flatMap((line) => (line.startsWith('+') ? line.slice(1) : []))
  }
  return writes.flatMap((write) =>
    lostLines(written(write.envelope), changeIn(envelope), store).map((line) => ({
      line,
      ts: lastTime(write.envelope),
    })),
  )
}

function uncommitted({ envelope }: ChangeEvent, lines: string[], deadline: number): string[] {
  if (lines.length === 0) return []
  const committed = new Set(committedText(envelope.path, { deadline })?.split(/\r?\n/))
  return lines.filter((line) => !committed.has(line))
}
