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

/** The commands that ran, in start order. Each distinct one is analysed once. */
export function executionsOf(envelopes: readonly Envelope[]): Execution[] {
  const analysed = new Map<string, CommandEffects>()
  return envelopes.flatMap((envelope) => {
    if (envelope.kind !== 'command' || envelope.command === undefined || envelope.status === 'denied') return []
    const { command, cwd, shell } = envelope
    const key = `${shell}\0${cwd}\0${command}`
    let effects = analysed.get(key)
    if (!effects) analysed.set(key, (effects = analyseCommand(command, { cwd, shell })))
    return { envelope, command, effects }
  })
}

export function hasFailed({ status, exitCode = 0 }: EnvelopeOf<'command'>): boolean {
  return status === 'failed' || exitCode !== 0
}

export function keyCommandsOf(executions: readonly Execution[]): Brief['keyCommands'] {
  const latest = new Map<CommandEffects, Brief['keyCommands'][number]>()
  for (const { envelope, command, effects } of executions.toReversed()) {
    if (!latest.has(effects)) {
      if (effects.looksOnly || latest.size === MAX_KEY_COMMANDS) continue
      latest.set(effects, { command, cwd: envelope.cwd, exitCode: envelope.exitCode ?? null, runs: 0, failures: 0 })
    }
    const summary = latest.get(effects)!
    summary.runs++
    if (hasFailed(envelope)) summary.failures++
  }
  return [...latest.values()].reverse()
}
