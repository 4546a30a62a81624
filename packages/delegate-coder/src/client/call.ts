// One call of delegate_coding, from what DSH hands the card. Pure.
import { asInput } from '@agent-sync/contract/browser'
import { textOf } from '../host/events.ts'
import type { Outcome, Status } from '../outcome.ts'
import type { CardProps } from './dsh.ts'

export type State = Status | 'RUNNING' | 'CHECKING' | 'UNDONE' | 'INTERRUPTED' | 'UNREACHABLE'

export interface Call {
  id: string
  leadId: string
  calledAt?: number
  state: State
  task: string
  scope: string[]
  command?: string
  outcome?: Outcome
  /** The result as the lead read it. It is all there is after a crash, or a call from code mode. */
  text: string
}

export function readCall({ callId, sessionId, block }: Pick<CardProps, 'callId' | 'sessionId' | 'block'>): Call {
  const args = asInput(block.argsRaw ?? block.call?.argsRaw)
  const outcome = block.meta as Outcome | undefined
  const text = textOf(block.content)
  const command = typeof args.acceptance === 'string' ? args.acceptance.trim() : undefined
  return {
    id: callId,
    calledAt: (block.kind ? block.callTime : block.time) ?? undefined,
    leadId: outcome?.work?.leadSessionId ?? sessionId,
    state: block.kind ? (outcome?.status ?? stateWithoutOutcome(text, block.error?.code)) : 'RUNNING',
    task: outcome?.task ?? (typeof args.task === 'string' ? args.task : ''),
    scope: outcome?.scope ?? [args.scope].flat().filter((entry) => typeof entry === 'string'),
    command: outcome?.acceptance?.command ?? (command || undefined),
    outcome,
    text,
  }
}

function stateWithoutOutcome(text: string, errorCode = ''): State {
  if (errorCode.startsWith('ABORTED')) return 'CANCELLED'
  return (/^model: .*\nstatus: (\w+)/.exec(text)?.[1] as Status | undefined) ?? 'INTERRUPTED'
}
