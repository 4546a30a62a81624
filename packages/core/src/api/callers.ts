// Who calls, for a command in an agent's shell and for an MCP server.
import type { SessionRef } from '@agent-sync/contract/internal'
import { mayShareHost } from '../coordinate/hosts.ts'
import { catchUpOnSession } from '../ingest/catch-up.ts'
import { type Caller, namedSession, recentCalls, USER } from '../model/caller.ts'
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
export async function callerOfTool(
  sync: Sync,
  { callId, signature, ...named }: Caller & { callId?: string; signature?: string },
): Promise<Caller> {
  // Two sessions may make calls with one signature, but a server serves only the process that started it.
  const [, seen] =
    sync.bus.meta
      .get(recentCalls(named.participant))
      ?.findLast(([id, who]) => id === callId || (id === signature && mayShareHost(sync, { ...named, ...who }))) ?? []
  const caller = { ...named, ...seen }
  const { sessionId } = caller
  if (!sessionId) return caller
  const folder = () => namedSession(sync, caller)?.cwd
  if (!folder() && !sync.settingsFault) await catchUpOnSession(sync, sessionId)
  return { ...caller, cwd: folder() || caller.cwd }
}
