import type { Database } from './database.ts'
import { indexEvent } from './event-writer.ts'
import { kindsThatAre } from './kinds.ts'
import { SEQUENCE } from './meta.ts'
import { relink } from './modes.ts'
import { EVENT_COLUMNS, EVENT_JOINS, type EventRow, fromRow, parseStored } from './rows.ts'
import { namesFrom, type Row, salvageTable, survives } from './salvage.ts'
import { migrate, STORE_FORMAT } from './schema.ts'
import { createTables } from './tables.ts'
import { textToIndex } from './words.ts'

/** What exists nowhere else. Without cursors, every session file is read again. */
const TABLES = [
  'meta',
  'projects',
  'sessions',
  'modes',
  'withheld',
  'states',
  'preferences',
  'sources',
  'events',
  'marks',
  'details',
]

/** A lost row's name is still in its table's unique index. */
const NAMES = {
  sessions: 'SELECT id, sessionId, participant FROM sessions INDEXED BY sqlite_autoindex_sessions_1 ORDER BY sessionId',
  sources: 'SELECT id, name FROM sources INDEXED BY sqlite_autoindex_sources_1 ORDER BY name',
}

/** No row may point to a lost one, whose number a new row would take. */
const MEND = `
  INSERT OR IGNORE INTO sources (id, name) SELECT source, 'recovered-' || source
    FROM events WHERE source NOT IN (SELECT id FROM sources);
  INSERT OR IGNORE INTO sessions (id, participant, sessionId) SELECT session, 'unknown', 'recovered-' || session
    FROM events WHERE parserVersion = 0 AND session NOT IN (SELECT id FROM sessions);
  DELETE FROM events WHERE session NOT IN (SELECT id FROM sessions);

  UPDATE events SET elsewhere = NULL WHERE elsewhere NOT IN (SELECT id FROM projects);
  UPDATE sessions SET project = NULL, cwd = '' WHERE project NOT IN (SELECT id FROM projects);
  UPDATE sessions SET parent = NULL WHERE parent NOT IN (SELECT id FROM sessions);
  UPDATE sessions SET forkOf = NULL WHERE forkOf NOT IN (SELECT id FROM sessions);
  DELETE FROM modes WHERE session NOT IN (SELECT id FROM sessions);
  DELETE FROM withheld WHERE session NOT IN (SELECT id FROM sessions);
  DELETE FROM states WHERE session NOT IN (SELECT id FROM sessions);
  DELETE FROM marks WHERE event NOT IN (SELECT id FROM events);
  DELETE FROM details WHERE event NOT IN (SELECT id FROM events);

  INSERT OR IGNORE INTO visits SELECT project, session, max(e.lastTs), max(seq) FROM events e JOIN sessions s ON s.id = session
    WHERE project IS NOT NULL AND kind IN ('${kindsThatAre('work').join("', '")}') GROUP BY session;
`

/** Fills an empty file with what can be read of a damaged store. Its rows are copied in their own format, then migrated. */
export function rebuild(damaged: Database, fresh: Database): { events: number; damagedTables: string[] } {
  // The header, which names the format, may be a grafted one.
  migrate(fresh, survives(() => damaged.exec('SELECT 1 FROM preferences LIMIT 0')) ? 1 : STORE_FORMAT)
  const damagedTables = fresh.write(() => TABLES.filter((table) => !copyTable(damaged, fresh, table)))
  migrate(fresh)
  return fresh.write(() => {
    for (const [table, sql] of Object.entries(NAMES))
      survives(() => damaged.each<Row>(sql, (row) => insert(fresh, table, row)))
    fresh.exec(MEND)

    const tables = createTables(fresh, Date.now)
    const { meta, sessions } = tables
    const { seq } = fresh.get<{ seq: number }>('SELECT coalesce(max(seq), 0) seq FROM events')!
    meta.set(SEQUENCE, Math.max(meta.head(), seq))
    meta.touchVisibility()
    for (const { id } of sessions.all()) relink(tables, sessions.get(id))
    return { events: indexEvents(fresh), damagedTables }
  })
}

/** False if rows were lost. */
function copyTable(damaged: Database, fresh: Database, table: string): boolean {
  const keys = namesFrom(fresh, 'SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk', table)
  // This format has no such table.
  if (keys.length === 0) return true
  let isGarbled = false
  const isWhole = salvageTable(damaged, table, keys, (row) => {
    if (!survives(() => insert(fresh, table, row))) isGarbled = true
  })
  return isWhole && !isGarbled
}

function insert(db: Database, table: string, row: Row): void {
  const json = row.body ?? row.value
  if (json !== undefined) parseStored(json as string)
  // A new store starts with rows of its own in `meta`.
  const onConflict = table === 'meta' ? 'REPLACE' : 'IGNORE'
  const columns = Object.keys(row)
  const places = columns.map(() => '?')
  db.run(`INSERT OR ${onConflict} INTO ${table} (${columns.join()}) VALUES (${places.join()})`, ...Object.values(row))
}

function indexEvents(db: Database): number {
  let events = 0
  db.each<EventRow>(`SELECT ${EVENT_COLUMNS} FROM events e ${EVENT_JOINS} ORDER BY e.id`, (row) => {
    const text = textToIndex(fromRow(row).envelope)
    if (text) indexEvent(db, row.id, text)
    events++
  })
  return events
}
