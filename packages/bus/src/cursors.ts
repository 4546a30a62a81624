import { sep } from 'node:path'
import type { Cursor, CursorHead, CursorKey, FileStamp, SessionRef } from '@agent-sync/contract/internal'
import { type Database, LIST } from './database.ts'
import { parseStored, storableTime } from './rows.ts'
import { countOf } from './schema.ts'
import { LIMIT } from './select.ts'

const HEAD = 'participant, sourceId, path, stamp, tailStamp, lastTs, parserVersion'
const REWIND = `UPDATE cursors SET stamp = '', tailStamp = '', revision = revision + 1, body = json_remove(body, '$.forward', '$.tail')`

const STAMP = 'participant, parserVersion, path, stamp'
/** A project's rows lie all over the tables, so this keeps to the indexes where it can. */
const NEAR = `WITH places AS (SELECT value FROM json_each(?)),
  others AS (SELECT session FROM visits WHERE project IN places EXCEPT SELECT id FROM sessions WHERE project IN places
    UNION SELECT value FROM json_each(?))
  SELECT ${STAMP} FROM cursors WHERE project IN places
  UNION ALL SELECT ${STAMP} FROM cursors WHERE sessionId IN (
    SELECT sessionId FROM sessions WHERE id IN others
    UNION ALL SELECT sessionId FROM sessions WHERE project IS NULL AND dropped IS NULL
  ) UNION ALL SELECT ${STAMP} FROM cursors WHERE sessionId IS NULL OR lastTs = 0`

export type Cursors = ReturnType<typeof createCursors>

/** How far each file has been read. */
export function createCursors(db: Database) {
  function select(where: string, ...values: (string | number)[]): Cursor[] {
    const rows = db.all<CursorHead & { revision: number; body: string }>(
      `SELECT ${HEAD}, revision, body FROM cursors WHERE ${where}`,
      ...values,
    )
    return rows.map(({ body, ...head }) => ({ ...head, ...parseStored<object>(body) }) as Cursor)
  }

  const stamps = (sql: string, ...values: (string | number)[]) =>
    db
      .arrays<[string, number, string, string]>(sql, ...values)
      .map((row): FileStamp => ({ participant: row[0], parserVersion: row[1], path: row[2], stamp: row[3] }))

  return {
    get: ({ participant, sourceId, parserVersion }: CursorKey) =>
      select('participant = ? AND sourceId = ? AND parserVersion = ?', participant, sourceId, parserVersion).at(0),
    ofSession: ({ participant, sessionId }: SessionRef, parserVersion: number) =>
      select(
        'sessionId = ? AND +participant = ? AND parserVersion = ? ORDER BY lastTs',
        sessionId,
        participant,
        parserVersion,
      ),

    heads: (sinceTs = -Infinity) => db.all<CursorHead>(`SELECT ${HEAD} FROM cursors WHERE lastTs >= ?`, sinceTs),

    /** Of the latest files that had no record yet when they were read. */
    empty: (limit: number) =>
      db.all<CursorHead>(`SELECT ${HEAD} FROM cursors WHERE lastTs = 0 ORDER BY id DESC ${LIMIT}`, limit),

    /** Of the sessions that have last worked in these projects. */
    inProjects: (projects: readonly number[], limit: number) =>
      stamps(
        `SELECT ${STAMP} FROM cursors WHERE sessionId IN (SELECT sessionId FROM visits CROSS JOIN sessions s ON s.id = session
          WHERE visits.project IN ${LIST} ORDER BY visits.lastTs DESC ${LIMIT})`,
        JSON.stringify(projects),
        limit,
      ),

    /** Of every session that is or has been in these projects or has no known place yet, and of the sessions named. */
    near: (projects: readonly number[], sessions: readonly number[]) =>
      stamps(NEAR, JSON.stringify(projects), JSON.stringify(sessions)),

    /** Of the files under a folder in which that parser has found a record. */
    pathsIn(this: void, folder: string, parserVersion: number): string[] {
      const { paths } = db.get<{ paths: string }>(
        `SELECT json_group_array(path) paths FROM cursors INDEXED BY cursors_by_path
         WHERE path > ?1 AND path < ?1 || char(0x10ffff) AND parserVersion = ?2 AND lastTs > 0`,
        folder + sep,
        parserVersion,
      )!
      return JSON.parse(paths) as string[]
    },

    count: () => db.get<{ count: number }>('SELECT count(*) count FROM cursors')!.count,

    /** The `turn`th stretch of `count` files, going round and round. */
    inRotation: (turn: number, count: number) =>
      db.all<CursorHead>(
        `SELECT ${HEAD} FROM cursors WHERE id > (CAST(?1 AS INTEGER) % (SELECT max(id) / CAST(?2 AS INTEGER) + 1 FROM cursors)) * ?2 ORDER BY id LIMIT +?2`,
        turn,
        count,
      ),

    /** Whether an older parser may have stored something of the file since this one last read it to its end. */
    hasOlderRival: ({ participant, sourceId, parserVersion }: CursorKey) =>
      db.get(
        `SELECT 1 FROM cursors older WHERE participant = ?1 AND sourceId = ?2 AND parserVersion < ?3 AND NOT EXISTS
          (SELECT 1 FROM cursors WHERE participant = ?1 AND sourceId = ?2 AND parserVersion = ?3 AND stamp != '' AND lastTs > older.lastTs)`,
        participant,
        sourceId,
        parserVersion,
      ) !== undefined,

    /** Stores the cursor as revision + 1, unless somebody else has done so. */
    advance({
      participant,
      sourceId,
      path,
      stamp,
      tailStamp,
      lastTs,
      parserVersion,
      revision,
      ...body
    }: Cursor): boolean {
      const sessionId = (body.forward ?? body.tail)?.checkpoint.state.sessionId ?? null
      const changes = db.run(
        `INSERT INTO cursors (${HEAD}, sessionId, revision, body, project) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9 + 1, ?10,
           (SELECT project FROM sessions WHERE sessionId = ?8 AND participant = ?1))
         ON CONFLICT DO UPDATE SET path = ?3, stamp = ?4, tailStamp = ?5, lastTs = ?6, sessionId = ?8, revision = ?9 + 1, body = ?10,
           project = excluded.project WHERE revision = ?9`,
        participant,
        sourceId,
        path,
        stamp,
        tailStamp,
        storableTime(lastTs),
        parserVersion,
        sessionId,
        revision,
        JSON.stringify(body),
      )
      return changes === 1
    },

    /** What the parser has counted in all of a program's files. */
    totals(participant: string, parserVersion: number) {
      const from = 'FROM cursors INDEXED BY cursor_counts WHERE participant = ?1 AND parserVersion = ?2'
      const sum = (name: Parameters<typeof countOf>[0]) => `total(${countOf(name)})`
      const totals = db.get<{
        files: number
        lines: number
        damagedLines: number
        tooLongLines: number
        lastRecordAt: number | null
      }>(
        `SELECT count(*) files, ${sum('lines')} lines, ${sum('damaged')} damagedLines, ${sum('tooLong')} tooLongLines,
          nullif(max(lastTs), 0) lastRecordAt ${from}`,
        participant,
        parserVersion,
      )!
      const unknown = db.all<{ key: string; count: number }>(
        `SELECT key, sum(value) count FROM (SELECT ${countOf('unknown')} counts ${from} AND ${countOf('unknown')} < '{}'), json_each(counts)
         GROUP BY key ORDER BY count DESC LIMIT 20`,
        participant,
        parserVersion,
      )
      return { ...totals, unknownRecords: Object.fromEntries(unknown.map(({ key, count }) => [key, count])) }
    },

    /** Has one session's files read again, or every file. */
    rewind: (session?: SessionRef) =>
      void db.run(`${REWIND} WHERE ?1 IS NULL OR sessionId = ?1`, session?.sessionId ?? null),

    /** The same for each file that may tell of these sessions: their own, their parents', and those of many sessions. */
    rewindAllOf(sessions: readonly number[]): void {
      if (sessions.length === 0) return
      db.run(
        `WITH named AS (SELECT id, parent FROM sessions WHERE id IN ${LIST}) ${REWIND} WHERE sessionId IS NULL
          OR sessionId IN (SELECT s.sessionId FROM named JOIN sessions s ON s.id IN (named.id, named.parent))`,
        JSON.stringify(sessions),
      )
    },
  }
}
