import { clip, type Envelope, type EnvelopeOf } from '@agent-sync/contract'
import { isRunning } from '@agent-sync/ledger'
import type { Unfinished } from './brief.ts'
import type { Execution } from './commands.ts'

interface Clock {
  nowMs: number
  lastActiveAt: number
  isWorking: boolean
}

/** Each costs a pass over the session. */
const MAX_CANDIDATES = 20

/** Commands and scripts with no recorded end, the latest first. */
export function stillRunning(
  envelopes: readonly Envelope[],
  executions: readonly Execution[],
  clock: Clock,
): Unfinished[] {
  const commands = executions
    .filter(mayBeRunning)
    .slice(-MAX_CANDIDATES)
    .flatMap(({ envelope, command }) => {
      // A call that was open when the session stopped is unfinished work, however long ago that was.
      const thenMs = envelope.status === 'running' ? Math.min(clock.lastActiveAt, clock.nowMs) : clock.nowMs
      const liveness = isRunning(envelope, envelopes, thenMs)
      return liveness === 'no' ? [] : running('command', envelope, command, clock.isWorking && liveness === 'yes')
    })
  const scripts = openScripts(envelopes).map((script) => running('script', script, script.text ?? '', clock.isWorking))
  return [...commands, ...scripts].sort((a, b) => b.startedAt - a.startedAt)
}

function mayBeRunning({ envelope, effects }: Execution): boolean {
  if (envelope.status === 'running' || (envelope.background && envelope.exitCode === undefined)) return true
  return effects.runs.some(({ detached }) => detached)
}

/** A script can outlast the answer that ends its turn, but not an interrupt or the next turn. */
function openScripts(envelopes: readonly Envelope[]): EnvelopeOf<'tool'>[] {
  const from = envelopes.findLastIndex((envelope) => envelope.kind === 'turn' && envelope.phase !== 'completed') + 1
  return envelopes
    .slice(from)
    .filter((envelope) => envelope.kind === 'tool')
    .filter(({ script, status }) => script && status === 'running')
}

const MAX_EXCERPT_CHARS = 400

function running(what: 'command' | 'script', { cwd, ts }: Envelope, text: string, certain: boolean) {
  return { kind: 'running' as const, what, excerpt: clip(text, MAX_EXCERPT_CHARS), cwd, startedAt: ts, certain }
}
