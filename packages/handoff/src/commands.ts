import type { Envelope, EnvelopeOf } from '@agent-sync/contract'
import { analyseCommand, type CommandEffects } from '@agent-sync/ledger'
import type { Brief } from './brief.ts'

/** One start of a command. Starts of the same text in the same folder share their `effects` object. */
export interface Execution {
  envelope: EnvelopeOf<'command'>
  command: string
  effects: CommandEffects
}

const MAX_KEY_COMMANDS = 15

/** A shell parse is costly. Before this many distinct commands from the end, only those that may matter get one. */
const RECENT_COMMANDS = 500
const MAY_WRITE_OR_DETACH =
  />(?![&\s]*(?:\d\b|\/dev\/null|\$null))|(?<![&>])&(?![&>])|\s-(?:[a-z]*i\b|-in-place)|\b(?:rm|mv|cp|tee|del|(?:apply_?)?patch|apply|nohup|setsid|\w+-(?:Item|File|Process)|(?:Set|Add)-Content)\b/i

/** The commands that ran, in start order. Each distinct one is analysed at most once. */
export function executionsOf(envelopes: readonly Envelope[]): Execution[] {
  const known = new Map<string, CommandEffects>()
  const executions: Execution[] = []
  for (const envelope of envelopes.toReversed()) {
    if (envelope.kind !== 'command' || envelope.command === undefined || envelope.status === 'denied') continue
    const { command } = envelope
    const key = `${envelope.shell}\0${envelope.cwd}\0${command}`
    let effects = known.get(key)
    if (!effects) {
      const matters = known.size < RECENT_COMMANDS || envelope.exitCode !== 0 || MAY_WRITE_OR_DETACH.test(command)
      effects = matters
        ? analyseCommand(command, envelope)
        : { reads: [], writes: [], discards: [], runs: [], looksOnly: false }
      known.set(key, effects)
    }
    executions.push({ envelope, command, effects })
  }
  return executions.reverse()
}

export function hasFailed({ status, exitCode = 0 }: EnvelopeOf<'command'>): boolean {
  return status === 'failed' || exitCode !== 0
}

/** Commands that only look are kept when there is room for all. */
export function keyCommandsOf(executions: readonly Execution[]): Brief['keyCommands'] {
  const hasRoom = new Set(executions.map(({ effects }) => effects)).size <= MAX_KEY_COMMANDS
  const latest = new Map<CommandEffects, Brief['keyCommands'][number]>()
  for (const { envelope, command, effects } of executions.toReversed()) {
    if (!latest.has(effects)) {
      if ((effects.looksOnly && !hasRoom) || latest.size === MAX_KEY_COMMANDS) continue
      latest.set(effects, { command, cwd: envelope.cwd, exitCode: envelope.exitCode ?? null, runs: 0, failures: 0 })
    }
    const summary = latest.get(effects)!
    summary.runs++
    if (hasFailed(envelope)) summary.failures++
  }
  return [...latest.values()].reverse()
}
