// The process behind a session, and what follows from it.
import type { Session } from '@agent-sync/bus'
import { codeOf } from '@agent-sync/contract'
import { isDeepStrictEqual } from 'node:util'
import { hasPid } from '@agent-sync/workspace/processes'
import { sessionOf, viewerOf } from '../ingest/register.ts'
import { activityOfFamily } from '../model/activity.ts'
import { type Caller, namedSession } from '../model/caller.ts'
import { HOST, HOST_NOTED_MS, processTable } from '../model/processes.ts'
import type { Sync } from '../model/sync.ts'
import { inherit } from './claims.ts'

/** The next step tries again, so no answer waits long for this note. */
const LOCK_WAIT_MS = 20
const MAX_SIBLINGS = 50

export interface HostOptions {
  /** The host is this process. Otherwise it has started this one. */
  isOwnProcess: boolean
  /** Outside Linux, finding the host means starting a program, which no tool call should wait for. */
  mayWait: boolean
}

/** Notes which process is behind the caller's session. */
export function noteHost(sync: Sync, caller: Caller, { isOwnProcess, mayWait }: HostOptions): void {
  const { bus } = sync
  const session = namedSession(sync, caller)
  const known = session && bus.sessions.state(bus.sessions.rootOf(session), HOST)
  const isCheap = process.platform === 'linux'
  const isValid = known !== undefined && (known.process === null || hasPid(known.process.pid))
  if (caller.sessionId === undefined || !(isCheap || isValid || mayWait)) return

  const find = () => (isOwnProcess ? processTable().identify() : processTable().findHost()) ?? null
  const host = { process: isValid && !isCheap ? known.process : find(), seenAt: sync.now() }
  const isSame = known && isDeepStrictEqual(known.process, host.process)
  if (isSame && Math.abs(host.seenAt - known.seenAt) < HOST_NOTED_MS) return
  try {
    const save = () => bus.sessions.setState(bus.sessions.rootOf(sessionOf(sync, caller)), HOST, host)
    bus.write(save, mayWait ? undefined : Date.now() + LOCK_WAIT_MS)
  } catch (error) {
    if (codeOf(error) !== 'store-busy') throw error
  }
}

let ownHost: { process: unknown } | undefined

/** False if another process is known to be behind the caller's session than behind this one. */
export function mayShareHost(sync: Sync, caller: Caller): boolean {
  const { bus } = sync
  const session = namedSession(sync, caller)
  const theirs = session && bus.sessions.state(bus.sessions.rootOf(session), HOST)?.process
  if (!theirs) return true
  ownHost ??= { process: processTable().findHost() }
  return ownHost.process === undefined || isDeepStrictEqual(ownHost.process, theirs)
}

/** The caller has replaced the chat that was last in its process, as by `/clear`, and goes on with its claims and edits. */
export function replaceLastChat(sync: Sync, caller: Caller): void {
  const { sessions } = sync.bus
  const { family, projects } = viewerOf(sync, caller)
  const [root] = family
  if (!root) return
  const hostOf = (session: Session) => sessions.state(session, HOST)
  const process = hostOf(root)?.process
  const seenAt = (session: Session) => Math.max(hostOf(session)?.seenAt ?? 0, session.lastTs ?? 0)
  const [last] = sessions
    .list({ projects, participants: [root.participant], rootsOnly: true, limit: MAX_SIBLINGS })
    .filter((other) => other.id !== root.id && hostOf(other) && isDeepStrictEqual(hostOf(other)?.process, process))
    // Where processes are out of sight, a chat that is at work must be in another.
    .filter((other) => process !== null || activityOfFamily(sync, other).activity !== 'working')
    .sort((a, b) => seenAt(b) - seenAt(a))
  if (last) inherit(sync, caller, last)
}
