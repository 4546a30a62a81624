import type { EventQuery, StoredEvent } from '@agent-sync/bus'
import { displayPath, pathKey } from '@agent-sync/contract'
import { writeMark } from '../model/marks.ts'
import type { Sync } from '../model/sync.ts'

const TRIED_EVENTS = 200
const FROM_GLOB = /[^\\/]*[*?{].*/s

/**
 * The events that the query accepts for naming one of these files, folders or globs, newest first. The latest are all
 * tried. Older ones come from the index, by name. Only its marks tell of a file that was reached through a link.
 */
export function searchByPath(sync: Sync, query: EventQuery, paths: readonly string[]): StoredEvent[] {
  const { bus, disk } = sync
  const latest = bus.events.search({ ...query, accept: undefined, limit: TRIED_EVENTS })
  const found = latest.filter(({ envelope }) => query.accept?.(envelope))
  if (latest.length < TRIED_EVENTS || found.length >= query.limit) return found.slice(0, query.limit)

  const older = paths.flatMap((path) => {
    const names = displayPath(disk.projectOf(path).path, path).replace(FROM_GLOB, '').split(/[\\/]/)
    const text = names
      .filter((name) => name !== '.')
      .slice(-3)
      .join(' ')
    return bus.events.search({ ...query, text, wholeWords: true })
  })
  const linked = older.length < query.limit ? byMarks(sync, query, paths) : []
  const byId = new Map([...found, ...older, ...linked].map((event) => [event.id, event]))
  return [...byId.values()].sort((a, b) => b.id - a.id).slice(0, query.limit)
}

function byMarks({ bus }: Sync, query: EventQuery, paths: readonly string[]): StoredEvent[] {
  const marks = paths.map((path) => writeMark(pathKey(path.replace(FROM_GLOB, ''))))
  return bus.events
    .marked({ marks, prefixes: marks.map((mark) => `${mark}/`) }, { ...query, sinceTs: query.sinceTs ?? 0 })
    .filter(({ envelope }) => query.accept?.(envelope))
}
