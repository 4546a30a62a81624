import type { Envelope } from '@agent-sync/contract'
import type { SessionRef } from '@agent-sync/contract/internal'
import type { Entry } from './append.ts'
import type { Project } from './projects.ts'
import { storableTime } from './rows.ts'
import type { Session } from './sessions.ts'

/** How related sessions and projects get their row numbers: `append` adds rows, and a preview only looks. */
interface Rows {
  session(ref: SessionRef): number | undefined
  project(project: Project): number | undefined
}

/**
 * The session with what its entries say of where it is and whose it is, and the sub-agents that they name.
 * That is needed in every mode, since it decides the mode.
 */
export function identify(
  known: Session,
  entries: readonly Entry[],
  rows: Rows,
): { session: Session; children: number[] } {
  const session = { ...known }
  const { participant, dropped } = known
  const children: number[] = []
  const rowOf = (sessionId: string | undefined) =>
    sessionId && sessionId !== known.sessionId ? rows.session({ participant, sessionId }) : undefined

  for (const { envelope, home } of entries) {
    if (home && dropped !== 'forgotten') locate(session, envelope, home, rows)
    if (envelope.kind !== 'session') continue
    if (envelope.internal && dropped !== 'forgotten') session.dropped = 'internal'
    if (envelope.unclaimed) session.unclaimed = 1
    session.parent = rowOf(envelope.parentSessionId) ?? session.parent
    session.forkOf = rowOf(envelope.forkedFrom) ?? session.forkOf
    const child = rowOf(envelope.childSessionId)
    if (child !== undefined) children.push(child)
  }
  return { session, children }
}

/** A session starts in the folder of its earliest `session` record, and until that is read, of any record. */
function locate(session: Session, envelope: Envelope, home: NonNullable<Entry['home']>, rows: Rows): void {
  const firstTs = session.firstTs ?? Infinity
  session.firstTs = Math.min(firstTs, storableTime(envelope.ts))
  const isOpening = envelope.kind === 'session' && !envelope.moved && envelope.ts <= firstTs
  if (session.cwd !== '' && !isOpening) return
  if (home.excluded) session.dropped ??= 'excluded'
  if (session.movedAt !== null) return void (session.startCwd = envelope.cwd)
  // A worktree that has been removed no longer leads to its repository.
  const knowsBetter = session.project !== null && session.cwd === envelope.cwd && !home.project.git
  if (!knowsBetter) session.project = rows.project(home.project) ?? null
  session.cwd = envelope.cwd
}
