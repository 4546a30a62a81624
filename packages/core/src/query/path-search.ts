import type { EventQuery, StoredEvent } from '@agent-sync/bus'
import { displayPath } from '@agent-sync/contract'
import type { Sync } from '../model/sync.ts'

const TRIED_EVENTS = 200
const FROM_GLOB = /[^\\/]*[*?{].*/s

/**
 * The events that the query accepts for naming one of these files, folders or globs, newest first. The latest are all
 * tried. Older ones come from the index, which misses a file that was reached through a link with another name.
 */
export function searchByPath({ bus, disk }: Sync, query: EventQuery, paths: readonly string[]): StoredEvent[] {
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
  const byId = new Map([...found, ...older].map((event) => [event.id, event]))
  return [...byId.values()].sort((a, b) => b.id - a.id).slice(0, query.limit)
}
