import type { Key, Mode, Session } from '@agent-sync/bus'
import type { SessionRef } from '@agent-sync/contract/internal'
import { hashText } from '@agent-sync/contract/parser'
import type { Sync } from './sync.ts'

export const USER = 'user'

/** Who asks. */
export interface Caller {
  /** `user` for the person at a terminal. */
  participant: string
  /** Absent for the person, and for a program that does not say which of its sessions calls. */
  sessionId?: string
  cwd: string
  /** For a sub-agent. */
  parentSessionId?: string
  forkedFrom?: string
  /** A fork whose program does not name its origin. It starts private if that origin could be. */
  isOrphanFork?: boolean
  /** The mode to start in, if this is a new session with no parent. */
  startMode?: Mode
}

/** A caller with no session has one for each project, which holds its notes and claims. */
export function identify(sync: Sync, { participant, sessionId, cwd }: Caller): SessionRef {
  return { participant, sessionId: sessionId ?? `${participant}-${hashText(sync.disk.projectOf(cwd).key)}` }
}

/** The stored session that the caller names, if it names one. */
export function namedSession({ bus }: Sync, { participant, sessionId }: Caller): Session | undefined {
  return sessionId === undefined ? undefined : bus.sessions.find({ participant, sessionId })
}

/** Some programs tell an MCP server a call's id but not its session. A hook sees both, and notes them here. */
export function recentCalls(
  participant: string,
): Key<[callId: string, Pick<Caller, 'sessionId' | 'parentSessionId'>][]> {
  return `callers:${participant}`
}
