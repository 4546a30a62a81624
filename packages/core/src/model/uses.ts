import type { Envelope } from '@agent-sync/contract'
import { fileOfMark, readMark, withFolders, writeMark } from './marks.ts'
import { forkPoints } from './peers.ts'
import { MAX_AHEAD_MS, type Sync } from './sync.ts'
import { ownIds, type Viewer } from './viewer.ts'

/** How many of a chat's latest events tell which files it has in mind. */
const REMEMBERED_EVENTS = 500

/**
 * The calls by which the viewer has read or written these files, or files in these folders: its family's, and
 * those that it was forked with. `keys` are path keys. With `newest`, only so many calls for each path.
 */
export function usesOf(
  sync: Sync,
  viewer: Viewer,
  keys: readonly string[],
  sinceTs: number,
  newest?: number,
): Envelope[] {
  const [root] = viewer.family
  if (!root || keys.length === 0) return []
  const family = ownIds(viewer)
  const forkedAt = forkPoints(sync, root)
  const marks = [...new Set(keys.flatMap(withFolders))].flatMap((key) => [readMark(key), writeMark(key)])
  const prefixes = keys.flatMap((key) => [readMark(`${key}/`), writeMark(`${key}/`)])
  const { events } = sync.bus
  const filter = { sessions: [...family, ...forkedAt.keys()], sinceTs }
  // Spares a chat that has slept a walk through all that its peers have done to these files since.
  const beforeTs = Math.max(...viewer.family.map(({ lastTs }) => lastTs ?? 0)) + MAX_AHEAD_MS
  // A fork's origin may have used the file often since.
  const found =
    newest && forkedAt.size === 0
      ? [
          ...events.lastMarked(marks, { ...filter, beforeTs }, newest),
          ...events.marked({ marks: [], prefixes }, filter),
        ]
      : events.marked({ marks, prefixes }, filter)
  const stored = found.filter(
    (event) => event.envelope.ts <= (forkedAt.get(event.session) ?? sync.now() + MAX_AHEAD_MS),
  )

  // In mode `read` a session's reads are not stored, only a hash of each path.
  const { participant, sessionId, cwd } = root
  const unstored = keys.flatMap((key): Envelope[] => {
    const ts = events.privatelyReadAt(family, readMark(key))
    if (ts === undefined) return []
    return [{ id: key, participant, sessionId, sourceId: key, cwd, ts, kind: 'read', status: 'done', paths: [key] }]
  })
  return [...stored.map(({ envelope }) => envelope), ...unstored]
}

/** The path keys of the files that the viewer's family has lately read or written. */
export function filesUsedBy({ bus }: Sync, viewer: Viewer): string[] {
  const marks = bus.events.marksOf(ownIds(viewer), REMEMBERED_EVENTS)
  return [...new Set(marks.flatMap((mark) => fileOfMark(mark) ?? []))]
}
