import type { Envelope, EnvelopeOf } from '@agent-sync/contract'
import { analyseCommand } from '@agent-sync/ledger'
import { resultOf } from '@agent-sync/ledger/shell'
import type { Sync } from './sync.ts'

export const LONG_COMMAND_MS = 10_000

/** A person's request, or a command that ran and did more than look or change the files that it names. */
export function isWorthTelling(sync: Sync, envelope: Envelope): boolean {
  if (envelope.kind === 'prompt') return !envelope.delegated && !envelope.automatic
  if (envelope.kind !== 'command' || envelope.status === 'denied' || onlyLooks(sync, envelope)) return false
  const { runs, writes } = effectsOf(sync, envelope)
  return runs.length > 0 || writes.length === 0
}

export function onlyLooks(sync: Sync, envelope: Envelope): boolean {
  return envelope.kind === 'command' && (envelope.command === undefined || effectsOf(sync, envelope).looksOnly)
}

export function effectsOf(sync: Sync, { command = '', cwd, shell }: EnvelopeOf<'command'>) {
  return analyseCommand(command, { cwd, shell, home: sync.disk.home })
}

/** How an ended command went. An exit code is named only where it is its own, and not that of a later `| tail`. */
export function outcomeText(command: EnvelopeOf<'command'>): string {
  const { outcome, exitCode } = resultOf(command)
  if (command.status === 'failed') return 'failed'
  if (exitCode !== undefined) return `exit ${exitCode}`
  return outcome === 'unknown' ? 'exit unknown' : outcome
}
