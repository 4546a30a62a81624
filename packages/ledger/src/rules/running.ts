import { type Envelope, type EnvelopeOf, isSameSession, lastTime } from '@agent-sync/contract'
import { analysisOf } from '../footprint.ts'
import { isKilledBy } from '../shell/builtins.ts'
import type { Run } from '../shell/effects.ts'
import { endsProcess, isService } from './conventions.ts'

export type Liveness = 'yes' | 'unsure' | 'no'

/** A command with no recorded end is taken to be over after this long. */
export const MAX_RUN_MS = 48 * 3_600_000
/** After this long without an end, the agent's program may have died. */
const SURE_FOR_MS = 3_600_000
const NOT_STARTED = new Set([126, 127])

/** Whether a command, or something that it launched, still runs. `unsure` means started, outcome unknown. */
export function isRunning(
  command: EnvelopeOf<'command'>,
  sessionEnvelopes: readonly Envelope[],
  nowMs: number,
): Liveness {
  const call = livenessOf(command, undefined, sessionEnvelopes, nowMs)
  const { runs } = analysisOf(command)
  if (runs.length === 0 || call === 'yes') return call
  return runs.some((run) => livenessOf(command, run, sessionEnvelopes, nowMs) !== 'no') ? 'unsure' : 'no'
}

/** The same for one of the command's runs, or for the shell call itself. */
export function livenessOf(
  command: EnvelopeOf<'command'>,
  run: Run | undefined,
  envelopes: readonly Envelope[],
  nowMs: number,
): Liveness {
  if (command.status === 'denied' || command.status === 'failed' || nowMs - command.ts >= MAX_RUN_MS) return 'no'
  if (NOT_STARTED.has(command.exitCode ?? 0)) return 'no'
  const isOpen = command.status === 'running'
  const outlivesCall = run?.detached || (isOpen && command.background)
  if (!isOpen && !outlivesCall) return 'no'

  const later = envelopes.filter((other) => other.id !== command.id && isAfter(other, command))
  if (run && later.some((other) => kills(other, run))) return 'no'
  if (!isOpen) return 'unsure'

  const inSession = later.filter((other) => isSameSession(other, command))
  if (inSession.some((other) => other.kind === 'turn')) return outlivesCall ? 'unsure' : 'no'
  // A prompt may be typed while a command runs, so it proves no end.
  const isStale = nowMs - command.ts >= SURE_FOR_MS || inSession.some((other) => other.kind === 'prompt')
  return isStale ? 'unsure' : 'yes'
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
