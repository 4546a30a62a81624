// A session can go on in another folder, or on another branch. It then lives there, and is a visitor where it was.
import type { Entry } from './append.ts'
import { storableTime } from './rows.ts'
import type { Session } from './sessions.ts'
import type { Tables } from './tables.ts'

/** Takes the entries that may be stored, so a move in private or into an excluded project is not followed. */
export function followMoves({ db, projects }: Tables, session: Session, entries: readonly Entry[]): void {
  for (const { envelope, home } of entries) {
    if (envelope.kind !== 'session') continue
    const ts = storableTime(envelope.ts)
    if (ts < (session.movedAt ?? -Infinity)) continue
    if (envelope.moved || (session.movedAt === null && envelope.branch)) session.branch = envelope.branch ?? null
    if (!envelope.moved || !home) continue

    const project = envelope.cwd === session.cwd ? session.project : projects.ensure(home.project)
    if (project !== session.project) {
      const left = 'UPDATE events SET elsewhere = ? WHERE session = ? AND elsewhere IS NULL AND ts < ?'
      db.run(left, session.project, session.id, ts)
      db.run('UPDATE events SET elsewhere = NULL WHERE session = ? AND elsewhere = ?', session.id, project)
    }
    session.startCwd ??= session.cwd
    Object.assign(session, { cwd: envelope.cwd, project, movedAt: ts })
  }
}
