import type { Envelope } from '@agent-sync/contract'
import { readMark, withFolders, writeMark } from './marks.ts'
import { forkPoints } from './peers.ts'
import { CLOCK_SLACK_MS, type Sync } from './sync.ts'
import type { Viewer } from './viewer.ts'

/**
 * The calls by which the viewer has read or written these files, or files in these folders: its family's, and
 * those that it was forked with. `keys` are path keys.
 */
export function usesOf(sync: Sync, viewer: Viewer, keys: readonly string[], sinceTs: number): Envelope[] {
  const [root] = viewer.family
  if (!root || keys.length === 0) return []
  const family = viewer.family.map(({ id }) => id)
  const forkedAt = forkPoints(sync, root)
  const marks = [...new Set(keys.flatMap(withFolders))].flatMap((key) => [readMark(key), writeMark(key)])
  const prefixes = keys.flatMap((key) => [readMark(`${key}/`), writeMark(`${key}/`)])
  const stored = sync.bus.events
    .marked({ marks, prefixes }, { sessions: [...family, ...forkedAt.keys()], sinceTs })
    .filter((event) => event.envelope.ts <= (forkedAt.get(event.session) ?? sync.now() + CLOCK_SLACK_MS))

  // In mode `read` a session's reads are not stored, only a hash of each path.
  const { participant, sessionId, cwd } = root
  const unstored = keys.flatMap((key): Envelope[] => {
    const ts = sync.bus.events.privatelyReadAt(family, readMark(key))
    if (ts === undefined) return []
    return [{ id: key, participant, sessionId, sourceId: key, cwd, ts, kind: 'read', status: 'done', paths: [key] }]
  })
  return [...stored.map(({ envelope }) => envelope), ...unstored]
}
