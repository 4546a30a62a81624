// Lines that a peer had just written, and that a call removed before they were seen or committed.
import type { Session, StoredEvent } from '@agent-sync/bus'
import { type Envelope, lastTime, pathKey } from '@agent-sync/contract'
import { footprintOf } from '@agent-sync/ledger'
import { type Change, committedText, lostLines, type Store } from '@agent-sync/workspace'
import { USER } from '../model/caller.ts'
import { type ChangeEvent, changeIn, isChange, keptVersions } from '../model/changes.ts'
import { effectsOf } from '../model/commands.ts'
import { MARKED_MS, writeMark } from '../model/marks.ts'
import type { Sync } from '../model/sync.ts'
import { usesOf } from '../model/uses.ts'
import { readViewer, type Viewer } from '../model/viewer.ts'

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
  const filter = { exceptSessions: viewer.family.map(({ id }) => id), sinceTs: sync.now() - MARKED_MS }
  const writesTo = ({ envelope }: ChangeEvent) =>
    bus.events.marked({ marks: [writeMark(pathKey(envelope.path))] }, { ...filter, kinds: ['change', 'edit'] })

  const contested = removals
    .map((event) => ({ event, writes: writesTo(event) }))
    .filter(({ writes }) => writes.length > 0)
  return contested.slice(0, MAX_FILES).flatMap(({ event, writes }) => {
    const sinceTs = unseenSince(sync, viewer, event)
    const unseen = writes.filter(({ envelope }) => envelope.participant !== USER && lastTime(envelope) >= sinceTs)
    const byWriter = Map.groupBy(unseen, ({ session }) => bus.sessions.rootOf(bus.sessions.get(session)).id)
    return [...byWriter].flatMap(([writer, own]) => {
      const lines = uncommitted(event, linesLost(own, event, store), deadline)
      return lines.length > 0 ? { event, writer: bus.sessions.get(writer), lines } : []
    })
  })
}

/** From when on the session has not seen what others wrote to the file. Uncommitted work does not age out of a discard. */
function unseenSince(sync: Sync, viewer: Viewer, { envelope }: ChangeEvent): number {
  const call = sync.bus.events.find({ ...envelope, id: envelope.call ?? '' })?.envelope
  // Such an edit names the lines that it replaces.
  if (call?.kind === 'edit' && !call.rewrite && envelope.after) return Infinity
  if (call?.kind === 'command' && effectsOf(sync, call).discards.length > 0) return 0
  const key = pathKey(envelope.path)
  const showsAll = (use: Envelope) => {
    if (use.id === call?.id || !('status' in use) || use.status !== 'done') return false
    const { reads, looksOnly } = footprintOf(use, sync.disk)
    return looksOnly && reads.includes(key) && !(use.kind === 'read' && use.lines)
  }
  const reads = usesOf(sync, viewer, [key], 0).filter(showsAll)
  return Math.max(envelope.ts - sync.settings.fileWindowMs, ...reads.map(({ ts }) => ts))
}

function linesLost(writes: StoredEvent[], { envelope }: ChangeEvent, store: Store): string[] {
  const changes = writes.filter(isChange).filter((write) => write.envelope.certain)
  const seenOnDisk = new Set(changes.map((write) => write.envelope.call))
  const earlier: (Change | string[])[] = changes.map((write) => changeIn(write.envelope))
  for (const { envelope: edit } of writes) {
    if (edit.kind !== 'edit' || edit.status !== 'done' || seenOnDisk.has(edit.id)) continue
    const patch = edit.patches?.find(({ path }) => pathKey(path) === pathKey(envelope.path))?.patch ?? ''
    earlier.push(patch.split('\n').flatMap((line) => (line.startsWith('+') ? line.slice(1) : [])))
  }
  return [...new Set(earlier.flatMap((write) => lostLines(write, changeIn(envelope), store)))]
}

function uncommitted({ envelope }: ChangeEvent, lines: string[], deadline: number): string[] {
  if (lines.length === 0) return []
  const committed = new Set(committedText(envelope.path, { deadline })?.split(/\r?\n/))
  return lines.filter((line) => !committed.has(line))
}
