import { type Envelope, lastTime } from '@agent-sync/contract'

export const MODES = ['both', 'read', 'write', 'off'] as const
export type Mode = (typeof MODES)[number]

export interface Switch {
  ts: number
  mode: Mode
}

/** A session's switches, oldest first. Before the first one it is in `both`. */
export type ModeHistory = readonly Switch[]

export function shares(mode: Mode): boolean {
  return mode === 'both' || mode === 'write'
}

export function hears(mode: Mode): boolean {
  return mode === 'both' || mode === 'read'
}

export function modeAt(history: ModeHistory, ts: number): Mode {
  return history.findLast((change) => change.ts <= ts)?.mode ?? 'both'
}

/** What may be kept of an envelope. A command that ends in a private stretch keeps its end, but not its output. */
export function sharedPart(history: ModeHistory, envelope: Envelope): Envelope | undefined {
  if (!shares(modeAt(history, envelope.ts))) return undefined
  if (!('endedAt' in envelope) || shares(modeAt(history, lastTime(envelope)))) return envelope
  return withoutEnding(envelope)
}

/** Without what only its result has told. */
export function withoutEnding(envelope: Envelope): Envelope {
  const rest = { ...envelope }
  if (rest.kind === 'command') delete rest.output
  return rest
}

/** Whether a switch that a prompt asks for takes anything away. One never makes a session share or hear more. */
export function isStricter({ ts, mode }: Switch, history: ModeHistory): boolean {
  const current = modeAt(history, ts)
  return shares(current) || (current === 'read' && mode === 'off')
}
