import type { Caller } from '@agent-sync/core'
import { isSubagent, type Session } from './dsh.ts'
import { isOrphanFork } from './releases.ts'

export const PARTICIPANT = 'dsh'

/** Without a session, the caller is DSH itself. A fork names its origin in the same field as a sub-agent its parent. */
export function callerOf(session: Session | undefined): Caller {
  const cwd = session?.header.cwd ?? process.cwd()
  if (!session) return { participant: PARTICIPANT, cwd }
  const caller = { participant: PARTICIPANT, sessionId: session.id, cwd }
  if (isOrphanFork(session)) return { ...caller, isOrphanFork: true }
  const link = isSubagent(session) ? 'parentSessionId' : 'forkedFrom'
  return { ...caller, [link]: session.header.parentSession }
}
