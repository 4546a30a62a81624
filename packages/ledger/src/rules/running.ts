import { type Envelope, type EnvelopeOf, isSameSession, lastTime } from '@agent-sync/contract'
import { HOUR_MS } from '@agent-sync/contract/internal'
import { analysisOf } from '../footprint.ts'
import { isKilledBy } from '../shell/builtins.ts'
import type { Run } from '../shell/effects.ts'
import { NOT_STARTED } from '../shell/exit-codes.ts'
import { endsProcess, isService } from './conventions.ts'
import type { Conflict } from './situation.ts'

export type Liveness = 'yes' | 'unsure' | 'no'

/** What the system says of processes. `undefined` means that it cannot tell. */
export interface Processes {
  /** Whether the program behind a session still runs. */
  isLive?(session: Pick<Envelope, 'participant' | 'sessionId'>): boolean | undefined
  /** Whether one of a command's programs still runs. */
  isAlive?(command: EnvelopeOf<'command'>, run: Run): boolean | undefined
  /** What a session began up to this time is over unless its process is seen, as when the person has said so. */
  givenUpAt?(session: Pick<Envelope, 'participant' | 'sessionId'>): number
}

interface Known {
  allEvents: readonly Envelope[]
  nowMs: number
  processes: Processes
}

/** Unless the system says otherwise, a command with no recorded end is taken to be over after this long. */
export const MAX_RUN_MS = 48 * HOUR_MS
/** Records alone vouch for an open call this long. After that, the agent's program may have died. */
export const SURE_FOR_MS = 30 * 60_000
/** A command that has just passed the gate has no process yet. */
const START_TAKES_MS = 10_000

/** Whether a command, or something that it launched, still runs. `unsure` means started, outcome unknown. */
export function isRunning(
  command: EnvelopeOf<'command'>,
  sessionEnvelopes: readonly Envelope[],
  nowMs: number,
  processes: Processes = {},
): Liveness {
  const known = { allEvents: sessionEnvelopes, nowMs, processes }
  const { runs } = analysisOf(command)
  const states = (runs.length > 0 ? runs : [undefined]).map((run) => livenessOf(command, run, known))
  return states.includes('yes') ? 'yes' : states.includes('unsure') ? 'unsure' : 'no'
}

/** The same for one of the command's runs, or for a shell call that has none. */
export function livenessOf(command: EnvelopeOf<'command'>, run: Run | undefined, known: Known): Liveness {
  const { allEvents, nowMs, processes } = known
  if (command.status === 'denied' || command.status === 'failed' || NOT_STARTED.has(command.exitCode)) return 'no'
  const isOpen = command.status === 'running'
  const outlivesCall = run?.detached || (isOpen && command.background)
  if (!isOpen && !outlivesCall) return 'no'

  const later = allEvents.filter((other) => other.id !== command.id && isAfter(other, command))
  const inSession = later.filter((other) => isSameSession(other, command))
  const isTurnOver = inSession.some((other) => other.kind === 'turn')
  if (isTurnOver && !outlivesCall) return 'no'
  const isAlive = run && !run.isQueued ? hasProcess(command, run, known) : undefined
  if (isAlive !== undefined) return isAlive ? 'yes' : 'no'

  if (command.ts <= (processes.givenUpAt?.(command) ?? -Infinity)) return 'no'
  if (run && later.some((other) => kills(other, run))) return 'no'
  const isLive = processes.isLive?.(command)
  if (isLive === false && !outlivesCall) return 'no'
  // A prompt may be typed while a command runs, so it proves no end.
  const isAwaited = isOpen && !isTurnOver && !inSession.some((other) => other.kind === 'prompt')
  if (isAwaited && (isLive ?? Math.abs(nowMs - lastSignOf(command, allEvents)) < SURE_FOR_MS)) return 'yes'
  return nowMs - command.ts < MAX_RUN_MS ? 'unsure' : 'no'
}

/** What a conflict says of a command that may or may not still run. */
export function doubtOf(liveness: Liveness, command: Envelope, known: Known): Pick<Conflict, 'unsure' | 'lastSignAt'> {
  return liveness === 'unsure' ? { unsure: true, lastSignAt: lastSignOf(command, known.allEvents) } : {}
}

/** A run that waits its turn in a chain, or behind a `sleep`, has no process and is not over. */
function hasProcess(command: EnvelopeOf<'command'>, run: Run, { nowMs, processes }: Known): boolean | undefined {
  const isAlive = processes.isAlive?.(command, run)
  if (isAlive !== false) return isAlive
  const { runs, sleptMs } = analysisOf(command)
  if (nowMs - command.ts < START_TAKES_MS + sleptMs) return undefined
  const position = runs.findIndex(({ words }) => words.join('\0') === run.words.join('\0'))
  const earlier = runs.slice(0, Math.max(position, 0)).filter(({ detached }) => detached === run.detached)
  const answers = earlier.map((other) => processes.isAlive?.(command, other))
  if (answers.every((answer) => answer === false)) return false
  return (!run.detached && answers.includes(true)) || undefined
}

/** A heartbeat tells that the session's program still ran. */
function lastSignOf(command: Envelope, events: readonly Envelope[]): number {
  const beats = events.filter((other) => other.kind === 'heartbeat' && isSameSession(other, command))
  return beats.reduce((atMs, beat) => Math.max(atMs, beat.ts), lastTime(command))
}

function isAfter(a: Envelope, b: Envelope): boolean {
  if (a.sourceId === b.sourceId && a.offset !== undefined && b.offset !== undefined) return a.offset > b.offset
  return a.ts > b.ts || (a.ts === b.ts && a.kind === 'turn' && a.phase !== 'started' && lastTime(b) <= a.ts)
}

function kills(envelope: Envelope, run: Run): boolean {
  if (envelope.kind !== 'command' || envelope.status !== 'done') return false
  const { kills: patterns, runs } = analysisOf(envelope)
  if (patterns.some((pattern) => isKilledBy(pattern, run.words))) return true
  // A process number says nothing of what was ended. Most often it is a server, and a second one costs little.
  return run.detached && isService(run) && patterns.length === 0 && runs.some(endsProcess)
}
