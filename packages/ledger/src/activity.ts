import { type Envelope, type EnvelopeOf, inSessionOrder, lastTime } from '@agent-sync/contract'
import { analysisOf } from './footprint.ts'
import { isRunning, type Processes, SURE_FOR_MS } from './rules/running.ts'

/** `unknown` is a session in mid-turn that has given no sign of life for a while, and of which the system cannot tell. */
export type Activity = 'working' | 'idle' | 'failed' | 'interrupted' | 'unknown'

export interface SessionActivity {
  activity: Activity
  /** The time of its last record. */
  lastSignAt: number
  /** Why its turn failed or was interrupted, where the program says. */
  reason?: string
}

type Call = EnvelopeOf<'command' | 'edit' | 'read' | 'tool'>

/** How the last turn stands. `answered` ends in a message that the program marks as neither remark nor conclusion. */
interface Turn {
  state: 'open' | 'answered' | 'completed' | 'aborted' | 'failed'
  atMs: number
  /** The calls that it waits for. */
  calls: Call[]
  reason?: string | undefined
}

const ANSWERED_MS = 60_000
const THINKING_MS = 10 * 60_000
const ENDED = { completed: 'idle', aborted: 'interrupted', failed: 'failed' } as const

/** Needs only one session's last few dozen envelopes, in any order. Record times decide, never a file's. */
export function activityOf(
  lastEnvelopes: readonly Envelope[],
  nowMs: number,
  processes: Processes = {},
): SessionActivity {
  const turn = inSessionOrder(lastEnvelopes).reduce(advance, { state: 'completed', atMs: 0, calls: [] })
  const { state, atMs, reason } = turn
  const isOpen = state === 'open' || state === 'answered'
  const activity = isOpen ? openActivity(turn, lastEnvelopes, nowMs, processes) : ENDED[state]
  return { activity, lastSignAt: atMs, ...(reason !== undefined && { reason }) }
}

function openActivity(turn: Turn, envelopes: readonly Envelope[], nowMs: number, processes: Processes): Activity {
  const { state, atMs, calls } = turn
  const session = envelopes[0]!
  const isLive = processes.isLive?.(session)
  if (isLive === false) return state === 'answered' ? 'idle' : 'interrupted'
  // A script waits for its commands.
  const commands = envelopes
    .filter((envelope) => envelope.kind === 'command')
    .filter(({ id, script, status }) => status === 'running' && calls.some((call) => [id, script].includes(call.id)))
  // Records from the future come from a clock that has since been corrected.
  const quietMs = Math.abs(nowMs - atMs)
  const hasProcess = (command: EnvelopeOf<'command'>) =>
    analysisOf(command).runs.some((run) => !run.detached && processes.isAlive?.(command, run))
  if (commands.some(hasProcess)) return 'working'
  if (atMs <= (processes.givenUpAt?.(session) ?? -Infinity)) return 'idle'
  if (state === 'answered') return quietMs <= ANSWERED_MS ? 'working' : 'idle'

  const awaited = calls.filter((call) => call.kind !== 'command' || isRunning(call, [], nowMs, processes) !== 'no')
  // After Ctrl-C, some programs live on and record nothing. One that asks for approval looks the same.
  const isLastRecord = (call: Call) => lastTime(call) === atMs
  if (awaited.length === 0 && calls.some(isLastRecord) && processes.isAlive) return 'idle'
  if (quietMs < (awaited.length > 0 ? SURE_FOR_MS : THINKING_MS)) return 'working'
  if (isLive === undefined) return 'unknown'
  return awaited.some((call) => call.kind === 'command' || call.kind === 'tool') ? 'working' : 'idle'
}

function advance(turn: Turn, envelope: Envelope): Turn {
  const atMs = Math.max(turn.atMs, lastTime(envelope))
  switch (envelope.kind) {
    case 'turn':
      if (envelope.phase === 'started') return { state: 'open', atMs, calls: [] }
      if (envelope.phase === 'undone') return { state: 'completed', atMs, calls: [] }
      // A program may close a turn in the usual way after recording that it went wrong.
      if (envelope.phase === 'completed' && (turn.state === 'failed' || turn.state === 'aborted')) return turn
      return { state: envelope.phase, atMs, calls: [], reason: envelope.text }
    case 'answer':
      if (envelope.final) return { state: 'completed', atMs, calls: [] }
      return { state: envelope.final === undefined ? 'answered' : 'open', atMs, calls: turn.calls }
    case 'prompt':
      return { state: 'open', atMs, calls: envelope.via === 'queue' ? turn.calls : [] }
    case 'plan':
      return { state: 'open', atMs, calls: turn.calls }
    case 'command':
    case 'edit':
    case 'read':
    case 'tool': {
      const waits = envelope.status === 'running' && !('background' in envelope)
      return { state: 'open', atMs, calls: waits ? [...turn.calls, envelope] : turn.calls }
    }
    case 'heartbeat':
      return turn.state === 'open' ? { ...turn, atMs } : turn
    default:
      return turn
  }
}
