// Who calls, for a command in an agent's shell and for an MCP server.
import type { SessionRef } from '@agent-sync/contract/internal'
import { catchUpOnSession } from '../ingest/catch-up.ts'
import { type Caller, recentCalls, USER } from '../model/caller.ts'
import type { Sync } from '../model/sync.ts'

/** An agent started from another's shell inherits that one's variable, so the session that began last is the caller. */
export function callerInShell({ adapters, livePrograms, bus, machine }: Sync, cwd: string): Caller {
  const startOf = (session: SessionRef) => bus.sessions.find(session)?.firstTs ?? Number.MAX_SAFE_INTEGER
  const [session] = [...adapters, ...livePrograms]
    .flatMap(({ participant, sessionVariable = '' }) => {
      const sessionId = machine.env[sessionVariable]
      return sessionId ? { participant, sessionId } : []
    })
    .sort((a, b) => startOf(b) - startOf(a))
  return { participant: USER, ...session, cwd }
}

/** A desktop app may start its servers anywhere, so the folder is the session's own where that is known. */
export async function callerOfTool(sync: Sync, { callId, ...named }: Caller & { callId?: string }): Promise<Caller> {
  const caller = { ...named, ...new Map(sync.bus.meta.get(recentCalls(named.participant))).get(callId ?? '') }
  const { participant, sessionId } = caller
  if (!sessionId) return caller
  const folder = () => sync.bus.sessions.find({ participant, sessionId })?.cwd
  if (!folder() && !sync.settingsFault) await catchUpOnSession(sync, sessionId)
  return { ...caller, cwd: folder() || caller.cwd }
}
