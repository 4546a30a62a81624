import { frame } from '@agent-sync/contract'
import { type Evidence, explain } from './evidence.ts'

/** `warn` lets the call run; its message is for afterwards. */
export type Verdict = { action: 'pass' } | { action: 'stop' | 'warn'; message: string }

export function stopFor(evidence: readonly Evidence[]): Verdict {
  const retry = evidence.some(({ rule }) => rule === 'claimed')
    ? 'The call is stopped for as long as the claim lives.'
    : 'If the call is still right after that, make it again: it is stopped only once.'
  const explanation = explain('This call was stopped and has not run, because of other work here', evidence)
  return { action: 'stop', message: frame(`${explanation} ${retry}`) }
}

export function warningFor(evidence: readonly Evidence[]): Verdict {
  const explanation = explain(
    'This call was let through, but may have collided with other work here',
    evidence,
    'after',
  )
  return { action: 'warn', message: frame(explanation) }
}
