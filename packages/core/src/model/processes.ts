// What the system says of the program behind a session, and of a command's own process.
import { type Key, type Session, shares } from '@agent-sync/bus'
import type { EnvelopeOf } from '@agent-sync/contract'
import { DAY_MS, type SessionRef } from '@agent-sync/contract/internal'
import type { Processes, Run } from '@agent-sync/ledger'
import { hasPid, openProcessTable, type ProcessId, type ProcessTable } from '@agent-sync/workspace/processes'
import { isLocal } from './disk.ts'
import type { Sync } from './sync.ts'

/** The process behind a root session, as of its last step. Null where it is out of sight. */
export const HOST: Key<{ process: ProcessId | null; seenAt: number }> = 'host'
/** When the person said that what a root session had begun is over. */
export const DISMISSED_AT: Key<number> = 'dismissedAt'
/** The host is noted again at a step that comes this long after the last note. */
export const HOST_NOTED_MS = 20_000

/** Outside Linux, a program has to be started to read the table. */
const TABLE_KEPT_MS = process.platform === 'linux' ? Infinity : 5000
const MAX_UNHOSTED_MS = 14 * DAY_MS

type Command = EnvelopeOf<'command'>

let opened: { table: ProcessTable; at: number } | undefined

export function processTable(): ProcessTable {
  if (!opened || Date.now() - opened.at > TABLE_KEPT_MS) opened = { table: openProcessTable(), at: Date.now() }
  return opened.table
}

/**
 * The answers hold for one request. With `isQuick` an agent waits for them, so Windows, which takes half a second
 * to list its processes, tells only of a program that is gone.
 */
export function processesOf(sync: Sync, { isQuick = false } = {}): Required<Processes> {
  const { sessions, allEvents, privacy } = sync.bus
  const mayList = !isQuick || process.platform !== 'win32'
  const states = new Map<string, 'alive' | 'dead' | 'unknown'>()

  function rootOf(ref: SessionRef): Session | undefined {
    const session = sessions.find(ref)
    return session && sessions.rootOf(session)
  }

  /** A session that was prompted with no word from its hooks has been resumed in a process that we do not know. */
  function hostOf(root: Session | undefined): ProcessId | undefined {
    const host = root && sessions.state(root, HOST)
    if (!root || !host?.process) return undefined
    const promptedAt = allEvents.requestAt(root.id, sync.now(), { orAutomatic: true })?.ts ?? 0
    return promptedAt > host.seenAt + 2 * HOST_NOTED_MS ? undefined : host.process
  }

  function isLive(session: SessionRef): boolean | undefined {
    const host = hostOf(rootOf(session))
    if (!host || (!mayList && hasPid(host.pid))) return undefined
    const liveness = processTable().liveness(host)
    return liveness === 'unknown' ? undefined : liveness === 'alive'
  }

  function find(command: string, cwd: string, sinceMs: number, host: ProcessId | undefined) {
    if (!mayList || !isLocal(cwd)) return 'unknown'
    const key = JSON.stringify([command, cwd, sinceMs, host])
    if (!states.has(key)) states.set(key, processTable().findCommand({ command, cwd, sinceMs, host }).state)
    return states.get(key)!
  }

  function isAlive(call: Command, run: Run): boolean | undefined {
    const { command = '', cwd, ts } = call
    const host = hostOf(rootOf(call))
    // History is full of turns that were never closed, and each question reads the whole table.
    if (!host && sync.now() - ts > MAX_UNHOSTED_MS) return undefined
    const line = run.words.join(' ')
    const own = find(line, run.cwd, ts, host)
    const whole = own === 'alive' ? own : find(command, cwd, ts, host)
    if (whole === 'alive') {
      // A process that began a day after the call belongs to another call.
      const isLater = sync.now() - ts > DAY_MS && !host && find(command, cwd, ts + DAY_MS, host) === 'alive'
      return isLater || (run.detached && own !== 'alive') ? undefined : true
    }
    // Without its host, nothing says that the command ran among the processes that we see.
    return host && own === 'dead' && whole === 'dead' ? false : undefined
  }

  /** The person has dismissed the session, or its turn may have ended unrecorded while it shared nothing. */
  function givenUpAt(session: SessionRef): number {
    const root = rootOf(session)
    if (!root) return -Infinity
    const history = privacy.history(root)
    const back = history.findLast(({ mode }, index) => index > 0 && shares(mode) && !shares(history[index - 1]!.mode))
    return Math.max(back?.ts ?? -Infinity, sessions.state(root, DISMISSED_AT) ?? -Infinity)
  }

  return { isLive, isAlive, givenUpAt }
}
