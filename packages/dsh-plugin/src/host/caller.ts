import type { Caller } from '@agent-sync/core'
import { isSubagent, type Session } from './dsh.ts'

export const PARTICIPANT = 'dsh'

/** Without a session, the caller is DSH itself. A fork names its origin in the same field as a sub-agent its parent. */
export function callerOf(session: Session | undefined): Caller {
  const cwd = session?.header.cwd ?? process.cwd()
  if (!session) return { participant: PARTICIPANT, cwd }
  const link = isSubagent(session) ? 'parentSessionId' : 'forkedFrom'
  return { participant: PARTICIPANT, sessionId: session.id, cwd, [link]: session.header.parentSession }
}
