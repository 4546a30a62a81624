import { type Envelope, inSessionOrder, lastTime } from '@agent-sync/contract'

export type Activity = 'working' | 'idle' | 'failed'

/** How the last turn stands. `answered` ends in a message that the program marks as neither remark nor conclusion. */
export interface LastTurn {
  state: 'open' | 'answered' | 'completed' | 'aborted' | 'failed'
  /** Its last sign of life. */
  at: number
  /** The turn is open, and waits for a tool. */
  waiting?: boolean
  reason?: string
}

const MINUTE_MS = 60_000

/** How long a session in mid-turn may write nothing before it counts as stopped. */
const QUIET_MS = { answered: MINUTE_MS, thinking: 10 * MINUTE_MS, waiting: 30 * MINUTE_MS }

/** Needs only a session's last few dozen envelopes, in any order. Record times decide, never a file's. */
export function activityOf(lastEnvelopes: readonly Envelope[], nowMs: number): Activity {
  return activityIn(lastTurnOf(inSessionOrder(lastEnvelopes)), nowMs)
}

export function activityIn({ state, at, waiting }: LastTurn, nowMs: number): Activity {
  if (state === 'failed') return 'failed'
  if (state === 'completed' || state === 'aborted') return 'idle'
  const quietMs = state === 'answered' ? QUIET_MS.answered : waiting ? QUIET_MS.waiting : QUIET_MS.thinking
  return nowMs - at <= quietMs ? 'working' : 'idle'
}

export function lastTurnOf(envelopes: readonly Envelope[]): LastTurn {
  let turn: LastTurn = { state: 'completed', at: 0 }
  for (const envelope of envelopes) turn = advance(turn, envelope)
  return turn
}

function advance(turn: LastTurn, envelope: Envelope): LastTurn {
  const at = Math.max(turn.at, lastTime(envelope))
  switch (envelope.kind) {
    case 'turn':
      if (envelope.phase === 'started') return { state: 'open', at }
      if (envelope.phase === 'undone') return { state: 'completed', at }
      // A program may close a turn in the usual way after recording that it went wrong.
      if (envelope.phase === 'completed' && (turn.state === 'failed' || turn.state === 'aborted')) return turn
      return { state: envelope.phase, at, reason: envelope.text }
    case 'answer':
      return { state: envelope.final === undefined ? 'answered' : envelope.final ? 'completed' : 'open', at }
    case 'prompt':
    case 'plan':
      return { state: 'open', at }
    case 'command':
    case 'edit':
    case 'read':
    case 'tool': {
      const waits = envelope.status === 'running' && !('background' in envelope)
      return { state: 'open', at, waiting: waits || turn.waiting }
    }
    case 'heartbeat':
      return turn.state === 'open' ? { ...turn, at } : turn
    default:
      return turn
  }
}
