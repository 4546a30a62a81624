import { type Database, LIST } from './database.ts'

/** One reason for which the gate stopped a call, or warned about it. */
export interface Stop {
  session: number
  /** The peer's event. */
  evidence: number
  ts: number
  rule: string
  /** The envelope id of the call, if it was kept from running. */
  call: string | null
  /** The path or command in dispute. Null while the session shares nothing. */
  subject: string | null
}

export type Stops = ReturnType<typeof createStops>

export function createStops(db: Database) {
  return {
    add({ session, evidence, ts, rule, call, subject }: Stop): void {
      db.run(
        'INSERT INTO stops (session, evidence, ts, rule, call, subject) VALUES (?, ?, ?, ?, ?, ?)',
        session,
        evidence,
        ts,
        rule,
        call,
        subject,
      )
    },

    /** The rules under which a session has already been told of a peer's event. */
    rulesTold: (session: number, evidence: number) =>
      db
        .all<{ rule: string }>('SELECT DISTINCT rule FROM stops WHERE evidence = ? AND session = ?', evidence, session)
        .map(({ rule }) => rule),

    /** The shared stops of these projects' sessions, newest first. */
    recent: (projects: readonly number[], limit: number) =>
      db.all<Stop>(
        `SELECT session, evidence, ts, rule, call, subject FROM stops CROSS JOIN sessions s ON s.id = session
         WHERE subject IS NOT NULL AND NOT s.hidden AND s.project IN ${LIST} ORDER BY stops.id DESC LIMIT ?`,
        JSON.stringify(projects),
        limit,
      ),
  }
}
