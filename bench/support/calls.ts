// The six tools, as every interface is asked for them.
import { NEEDLES } from '../corpus/generate.ts'
import { prints } from './bench.ts'
import { percentile } from './measure.ts'
import type { LiveSession } from './peer.ts'
import type { Quantity } from './report.ts'

export interface Call {
  work: string
  name: string
  /** Asked anew for each call, so it may make news first. */
  args: () => Record<string, unknown>
  /** What the answer must hold. */
  expected: string
  /** For the 95th percentile. */
  targetMs?: number
}

export type Interface = (name: string, args: object) => Promise<{ ms: number; text: string }>

export function toolCalls(peer: LiveSession): Call[] {
  const tool = (name: string, detail: string, args: Call['args'], expected: string): Call => {
    return { work: `\`${name}\`${detail}`, name, args, expected }
  }
  return [
    tool('agent_target', '', () => ({}), 'Round the cart total'),
    tool('agent_chat', '', () => ({ query: NEEDLES.prompt }), 'drop requests'),
    tool('agent_handoff', '', () => ({ fileTarget: peer.sessionId }), 'Round the cart total'),
    tool('agent_watch', '', () => ({}), 'Round the cart total'),
    tool('agent_write', ', check', () => ({ action: 'check', paths: [peer.works()] }), 'src/news-'),
    tool('agent_chat', ', changes', () => ({ paths: [peer.works()] }), 'src/news-'),
    tool('agent_chat', ', one session', () => ({ fileTarget: peer.sessionId }), 'src/news-'),
    tool('agent_write', ', note', () => ({ action: 'note', to: peer.sessionId, text: 'Is it done?' }), 'reply'),
    tool('agent_watch', ', wait', () => ({ waitFor: { claim: 'migrations' } }), 'migrations'),
    tool('sync_mode', '', () => ({}), 'both'),
  ]
}

export async function timeCall(ask: Interface, call: Call, times: number): Promise<Quantity[]> {
  const timings: number[] = []
  while (timings.length < times) {
    const { ms, text } = await ask(call.name, call.args())
    prints(call.expected)(text)
    timings.push(ms)
  }
  return latency(timings, call.targetMs)
}

export function latency(timingsMs: readonly number[], target?: number): Quantity[] {
  return [
    { value: percentile(timingsMs, 0.5), unit: 'ms median' },
    { value: percentile(timingsMs, 0.95), unit: 'ms p95', target },
  ]
}
