import { clip, type Envelope } from '@agent-sync/contract'
import { isRunning, MAX_RUN_MS, type Processes } from '@agent-sync/ledger'
import type { Unfinished } from './brief.ts'
import type { Execution } from './commands.ts'

type Running = Extract<Unfinished, { kind: 'running' }>

interface Clock {
  nowMs: number
  lastActiveAt: number
  isWorking: boolean
  processes: Processes | undefined
}

/** Each costs a pass over the session. */
const MAX_CANDIDATES = 20

/** Commands and scripts with no recorded end, the latest first. */
export function stillRunning(
  envelopes: readonly Envelope[],
  executions: readonly Execution[],
  clock: Clock,
): Unfinished[] {
  const live = executions
    .filter(mayBeRunning)
    .slice(-MAX_CANDIDATES)
    .flatMap(({ envelope, command }) => {
      // A call that was open when the session stopped is unfinished work, however long ago that was.
      const thenMs = envelope.status === 'running' ? Math.min(clock.lastActiveAt, clock.nowMs) : clock.nowMs
      const liveness = isRunning(envelope, envelopes, thenMs, clock.processes)
      return liveness === 'no' ? [] : { envelope, command, certain: clock.isWorking && liveness === 'yes' }
    })
  const commands = live.map(({ envelope, command, certain }) => running('command', envelope, command, certain))
  // A script that only waits for one of those is not listed beside it.
  const waiting = new Set(live.map(({ envelope }) => envelope.script))
  const others = envelopes.filter(({ id }) => !waiting.has(id))
  const scripts = openScripts(others, clock).slice(-MAX_CANDIDATES)
  return [...commands, ...scripts].sort((a, b) => b.startedAt - a.startedAt)
}

function mayBeRunning({ envelope, effects }: Execution): boolean {
  return envelope.status === 'running' || effects.runs.some(({ detached }) => detached)
}

/**
 * A script stays open for as long as a process that it launched, also after its turn. An interrupt that kills
 * one is recorded as its end.
 */
function openScripts(envelopes: readonly Envelope[], { nowMs, isWorking }: Clock): Running[] {
  const turnStart = envelopes.findLastIndex(({ kind }) => kind === 'turn')
  return envelopes.flatMap((script, index) => {
    if (script.kind !== 'tool' || !script.script || script.status !== 'running') return []
    const isInLastTurn = index > turnStart
    if (!isInLastTurn && nowMs - script.ts >= MAX_RUN_MS) return []
    const certain = isWorking && isInLastTurn
    if (!script.commands?.length) return running('script', script, script.text ?? '', certain)
    // The script is open, but any one of several commands may have ended.
    const isOnly = script.commands.length === 1
    return script.commands.map((call) => running('command', { ...script, ...call }, call.command, certain && isOnly))
  })
}

const MAX_EXCERPT_CHARS = 400

function running(what: 'command' | 'script', { cwd, ts }: Envelope, text: string, certain: boolean): Running {
  return { kind: 'running', what, excerpt: clip(text, MAX_EXCERPT_CHARS), cwd, startedAt: ts, certain }
}
