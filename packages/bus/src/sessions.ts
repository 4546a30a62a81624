import type { SessionRef } from '@agent-sync/contract/internal'
import { type Database, LIST } from './database.ts'
import type { Key } from './meta.ts'
import { parseStored } from './rows.ts'

export interface Session extends SessionRef {
  /** The row's number in this store. */
  id: number
  /** Where it is now. */
  cwd: string
  /** Once it has moved, the folder in which it began and the time of its last move. */
  startCwd: string | null
  movedAt: number | null
  project: number | null
  parent: number | null
  forkOf: number | null
  branch: string | null
  firstTs: number | null
  /** Null until it has shared some work. */
  lastTs: number | null
  /** Why nothing of it is stored. */
  dropped: 'internal' | 'forgotten' | 'excluded' | null
  /** 1 while it is dropped or shares nothing. No query returns a hidden session's events. */
  hidden: number
  /** 1 for a sub-agent whose own records do not name its parent. */
  unclaimed: number
}

/** A session of which nothing is known yet. */
export const BLANK_SESSION = {
  cwd: '',
  startCwd: null,
  movedAt: null,
  project: null,
  parent: null,
  forkOf: null,
  branch: null,
  firstTs: null,
  lastTs: null,
  dropped: null,
  hidden: 0,
  unclaimed: 0,
} satisfies Partial<Session>

const SAVED = Object.keys(BLANK_SESSION) as (keyof typeof BLANK_SESSION)[]

export interface SessionQuery {
  /** Those that worked in one of these projects. `lastTs` is then that of their work there. */
  projects?: readonly number[]
  sinceTs?: number
  participants?: readonly string[]
  /** Leaves out sub-agents whose parent has work of its own, and ranks that parent by their work too. */
  rootsOnly?: boolean
  except?: { participant: string; sessions: readonly number[] }
  limit?: number
}

/** The session under which a program's heartbeats are stored. */
export const HOST_SESSION = 'host'

/** Families are shallow. The bound keeps a cycle in damaged records from hanging us. */
export const MAX_FAMILY_DEPTH = 16

const NTH_VISIT = `SELECT lastTs FROM visits WHERE project IN ${LIST} AND lastTs >= ?
  ORDER BY lastTs DESC LIMIT 1 OFFSET +?`

export type Sessions = ReturnType<typeof createSessions>

export function createSessions(db: Database) {
  const get = (id: number) => db.get<Session>('SELECT * FROM sessions WHERE id = ?', id)!
  const find = ({ participant, sessionId }: SessionRef) =>
    db.get<Session>('SELECT * FROM sessions WHERE sessionId = ? AND participant = ?', sessionId, participant)

  function rootOf(session: Session): Session {
    let root = session
    for (let depth = 0; root.parent !== null && depth < MAX_FAMILY_DEPTH; depth++) root = get(root.parent)
    return root
  }

  function listAll({
    projects,
    sinceTs = -Infinity,
    participants,
    rootsOnly,
    except,
    limit = -1,
  }: SessionQuery): Session[] {
    const rows = db.all<Session & { visitTs: number }>(
      listSql(projects ? 'v.project IN (SELECT value FROM json_each(?1))' : '?1 IS NULL'),
      jsonOrNull(projects),
      sinceTs,
      jsonOrNull(participants),
      Number(rootsOnly ?? false),
      limit,
      except?.participant ?? null,
      JSON.stringify(except?.sessions ?? []),
    )
    return rows.map(({ visitTs, ...session }) => ({ ...session, lastTs: visitTs }))
  }

  return {
    get,
    find,
    rootOf,
    all: () => db.all<Session>('SELECT * FROM sessions ORDER BY firstTs, sessionId'),

    participants: () =>
      db.all<{ participant: string }>('SELECT DISTINCT participant FROM sessions').map((row) => row.participant),

    ensure: (ref: SessionRef) =>
      find(ref) ??
      db.get<Session>(
        'INSERT INTO sessions (participant, sessionId) VALUES (?, ?) ON CONFLICT DO UPDATE SET cwd = cwd RETURNING *',
        ref.participant,
        ref.sessionId,
      )!,

    save(session: Session): void {
      const values = SAVED.map((column) => session[column])
      db.run(`UPDATE sessions SET ${SAVED.join(' = ?, ')} = ? WHERE id = ?`, ...values, session.id)
    },

    /** The session, then its sub-agents at any depth. */
    withSubagents: (session: Session) =>
      db.all<Session>(
        `WITH RECURSIVE family (id) AS (SELECT ?1 UNION SELECT s.id FROM sessions s JOIN family f ON s.parent = f.id)
         SELECT s.* FROM family f CROSS JOIN sessions s ON s.id = f.id ORDER BY s.id != ?1, firstTs`,
        session.id,
      ),

    /** Those with an event that is new, or has ended, since this sequence number. */
    changedSince: (seq: number) =>
      db.all<Session>('SELECT * FROM sessions WHERE id IN (SELECT session FROM events WHERE seq > ?)', seq),

    /** Its direct sub-agents and forks. */
    heirsOf: (session: Session) =>
      db.all<Session>('SELECT * FROM sessions WHERE parent = ?1 OR forkOf = ?1', session.id),

    /** Whether a sub-agent of its program that began after it has no known parent. */
    hasUnclaimed: ({ participant, firstTs }: Session) =>
      db.get(
        'SELECT 1 FROM sessions WHERE unclaimed AND parent IS NULL AND participant = ? AND firstTs >= ?',
        participant,
        firstTs,
      ) !== undefined,

    /** Hidden ones too, so that their mode can be switched back. */
    withIdPrefix: (prefix: string) =>
      db.all<Session>(
        'SELECT * FROM sessions WHERE sessionId >= ?1 AND sessionId < ?1 || char(0x10ffff) LIMIT 200',
        prefix,
      ),

    /** The ids that sort next to this one, which are those with the longest common prefix. */
    neighboursOf: (sessionId: string) =>
      db
        .all<{ id: string | null }>(
          'SELECT max(sessionId) id FROM sessions WHERE sessionId < ?1 UNION ALL SELECT min(sessionId) FROM sessions WHERE sessionId > ?1',
          sessionId,
        )
        .flatMap((row) => row.id ?? []),

    /** Visible sessions with some work, latest first. */
    list(query: SessionQuery): Session[] {
      const { projects, sinceTs = -Infinity, limit = -1 } = query
      // The latest visits mostly fill the list, and then the older ones need no look.
      const reach =
        projects && limit > 0 && db.get<{ lastTs: number }>(NTH_VISIT, JSON.stringify(projects), sinceTs, 4 * limit)
      const latest = reach ? listAll({ ...query, sinceTs: reach.lastTs }) : []
      return latest.length === limit ? latest : listAll(query)
    },

    state<Value>(session: Session, key: Key<Value>): Value | undefined {
      const row = db.get<{ value: string }>('SELECT value FROM states WHERE session = ? AND name = ?', session.id, key)
      return row && parseStored<Value>(row.value)
    },

    /** `prune` removes the value once `expiresAt` has passed. */
    setState<Value>(session: Session, key: Key<Value>, value: NoInfer<Value> | undefined, expiresAt?: number): void {
      const row = [session.id, key]
      if (value === undefined) db.run('DELETE FROM states WHERE session = ? AND name = ?', ...row)
      else db.run('INSERT OR REPLACE INTO states VALUES (?, ?, ?, ?)', ...row, JSON.stringify(value), expiresAt ?? null)
    },
  }
}

/** With ?4, a sub-agent's visit is handed up to each ancestor that has worked in that project, and the last is listed. */
function listSql(isInProjects: string): string {
  const hasParentThere = 'EXISTS (SELECT 1 FROM visits WHERE session = s.parent AND project = w.project)'
  return `
    WITH RECURSIVE work (session, project, lastTs) AS (
      SELECT session, v.project, v.lastTs FROM visits v CROSS JOIN sessions s ON s.id = session
      WHERE ${isInProjects} AND v.lastTs >= ?2 AND NOT s.hidden
        AND v.project NOT IN (SELECT id FROM projects WHERE excluded)
      UNION
      SELECT s.parent, w.project, w.lastTs FROM work w CROSS JOIN sessions s ON s.id = w.session
      WHERE ?4 AND ${hasParentThere}
    )
    SELECT s.*, (SELECT max(v.lastTs) FROM visits v WHERE session = s.id AND ${isInProjects}) visitTs
    FROM work w CROSS JOIN sessions s ON s.id = w.session
    WHERE NOT s.hidden AND NOT (?4 AND ${hasParentThere})
      AND (?3 IS NULL OR s.participant IN (SELECT value FROM json_each(?3)))
      AND s.participant IS NOT ?6 AND s.id NOT IN (SELECT value FROM json_each(?7))
    GROUP BY s.id ORDER BY max(w.lastTs) DESC LIMIT +?5`
}

function jsonOrNull(list: readonly unknown[] | undefined): string | null {
  return list ? JSON.stringify(list) : null
}
