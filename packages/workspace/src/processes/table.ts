import { resolve } from 'node:path'
import { codeOf } from '@agent-sync/contract'
import { leavesRoot, realPath, relativePath } from '../paths.ts'
import { isLauncher, matcherFor } from './command-lines.ts'
import { openLinux } from './linux.ts'
import { openUnix, openWindows } from './listed.ts'
import type { Origin, System, SystemProcess } from './system.ts'

/** Plain JSON that names one process for good, also after its pid has gone to another. */
export interface ProcessId extends Origin {
  pid: number
  start: string
}

export type Liveness = 'alive' | 'dead' | 'unknown'

export interface CommandQuery {
  /** As it was given to the shell. */
  command: string
  cwd: string
  /** When it was asked for, in epoch milliseconds. An older process is not its own. */
  sinceMs: number
  /** The program that ran it. If that is out of sight, so is the command. */
  host?: ProcessId
}

export type CommandState = { state: 'alive'; process: ProcessId } | { state: 'dead' | 'unknown' }

export interface ProcessTable {
  /** By default, this process. */
  identify(pid?: number): ProcessId | undefined
  /** The nearest ancestor that is no shell or launcher. Undefined for an orphan, and where a sandbox hides the host. */
  findHost(pid?: number): ProcessId | undefined
  liveness(id: ProcessId): Liveness
  findCommand(query: CommandQuery): CommandState
}

/** `ps` gives start times in whole seconds. */
const START_SLACK_MS = 2000
/** How soon after it was asked for a command has usually started. */
const STARTING_MS = 10_000
/** These take in the processes whose parent has ended. */
const ADOPTS_ORPHANS = /^(init|systemd|launchd|tini|docker-init|dumb-init|Relay\(\d+\))$/

/** Outside Linux the table is read once, when it is first needed: open another for later answers. */
export function openProcessTable(platform: NodeJS.Platform = process.platform): ProcessTable {
  const system = platform === 'linux' ? openLinux() : platform === 'win32' ? openWindows() : openUnix()
  const idOf = (found?: SystemProcess) => found && { pid: found.pid, start: found.start, ...system.origin }

  return {
    identify: (pid = process.pid) => idOf(lineage(system, pid).next().value),
    findHost(pid = process.pid) {
      const line = lineage(system, pid)
      const started = line.next().value?.commandLine() ?? ''
      for (const ancestor of line) {
        if (ADOPTS_ORPHANS.test(ancestor.name)) break
        if (!isLauncher(ancestor.name, ancestor.commandLine(), started)) return idOf(ancestor)
      }
      return undefined
    },
    liveness: (id) => liveness(system, id),
    findCommand(query) {
      const found = findCommand(system, query)
      return typeof found === 'string' ? { state: found } : { state: 'alive', process: idOf(found)! }
    },
  }
}

/** A process, then its ancestors. Windows keeps an ended parent's pid, which a younger process may have by now. */
function* lineage(system: System, pid: number): Generator<SystemProcess, undefined> {
  const seen = new Set<number>()
  for (let at = system.get(pid), limitMs = Infinity; typeof at === 'object'; at = system.get(at.parentPid)) {
    if (at.startMs > limitMs || seen.has(at.pid)) return
    seen.add(at.pid)
    limitMs = at.startMs
    yield at
  }
}

function sightOf({ origin }: System, id: Origin): 'here' | 'rebooted' | 'elsewhere' {
  if (id.boot !== origin.boot) return id.boot && origin.boot && id.machine === origin.machine ? 'rebooted' : 'elsewhere'
  return (id.boot ? id.namespace === origin.namespace : id.machine === origin.machine) ? 'here' : 'elsewhere'
}

function liveness(system: System, id: ProcessId): Liveness {
  const sight = sightOf(system, id)
  if (sight === 'rebooted') return 'dead'
  if (sight === 'here' && !hasPid(id.pid)) return 'dead'
  // A Mac's name changes with its network. Without a boot id, start times are absolute, and so proof enough.
  if (sight === 'elsewhere' && (id.boot || system.origin.boot)) return 'unknown'
  const found = system.get(id.pid)
  if (typeof found === 'object' && found.start === id.start) return 'alive'
  return found && sight === 'here' ? 'dead' : 'unknown'
}

/** Signal 0 only asks. A process that may not be signalled exists. */
export function hasPid(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return codeOf(error) !== 'ESRCH'
  }
}

function findCommand(
  system: System,
  { command, cwd, sinceMs, host }: CommandQuery,
): SystemProcess | 'dead' | 'unknown' {
  const sight = host ? sightOf(system, host) : 'here'
  if (sight !== 'here') return sight === 'rebooted' ? 'dead' : 'unknown'
  const all = system.all()
  if (!all) return 'unknown'

  const own = new Set([host?.pid, ...Array.from(lineage(system, process.pid), ({ pid }) => pid)])
  const young = all.filter(({ pid, startMs }) => startMs >= sinceMs - START_SLACK_MS && !own.has(pid))
  const folders = system.foldersOf([process.pid, ...young.map(({ pid }) => pid)])
  const root = realPath(resolve(cwd))
  const isInFolder = ({ pid }: SystemProcess) =>
    !folders || (folders.has(pid) && !leavesRoot(relativePath(root, folders.get(pid)!)))
  const isCommand = matcherFor(command)
  const matching = young.filter((found) => isCommand(found.name, found.commandLine()))
  const [first] = matching.filter(isInFolder).sort((a, b) => a.startMs - b.startMs)
  if (first) return first

  // A program may rename itself or change its folder, and the shell may have expanded its arguments.
  const suspects = [...matching, ...young.filter(isInFolder)]
  const isSuspect = suspects.some(({ startMs }) => startMs < sinceMs + STARTING_MS)
  // A sandbox with pids of its own shows no process from before it was made.
  const seesThatTime = host !== undefined || all.some(({ startMs }) => startMs < sinceMs)
  return isSuspect || !seesThatTime ? 'unknown' : 'dead'
}
