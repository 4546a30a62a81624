import type { Envelope, EnvelopeOf } from '@agent-sync/contract'
import { isOwnCommand, namesCredential } from '@agent-sync/contract/internal'
import type { Detail } from '@agent-sync/contract/parser'
import { traitsOf } from '@agent-sync/ledger/shell'
import type { Sync } from '../model/sync.ts'

type Command = EnvelopeOf<'command'>

/** Drops each output that is the text of files. A result may come apart from its call, and stays only if that is known. */
export function withoutFileText(sync: Sync, envelopes: readonly Envelope[]): Envelope[] {
  const calls = new Map(envelopes.filter(isCall).map((call) => [call.id, call]))
  return envelopes.map((envelope) => {
    if (envelope.kind !== 'command' || envelope.output === undefined) return envelope
    const call = calls.get(envelope.id) ?? sync.bus.events.find(envelope)?.envelope
    const hasFailed = envelope.status === 'failed' || Boolean(envelope.exitCode)
    if (call && isCall(call) ? mayKeepOutput(call, hasFailed) : hasFailed) return envelope
    const { output: _, ...rest } = envelope
    return rest
  })
}

/** A read's result is a file's text too. What a script prints may be, and each of its calls has details of its own. */
export function mayKeepDetail(owner: Envelope, { kind }: Detail): boolean {
  if (owner.kind === 'command') return isCall(owner) && !isOwnCommand(owner.command!) && mayKeepOutput(owner)
  if (owner.kind === 'edit') return !showsCredentials(owner)
  if (owner.kind === 'tool') return kind === 'input' || !owner.script
  return owner.kind === 'prompt'
}

/** Redaction cannot know every value in a file such as `.env`. */
export function showsCredentials(call: Envelope): boolean {
  if (call.kind === 'read' || call.kind === 'edit') return call.paths.some(namesCredential)
  return isCall(call) && !mayKeepOutput(call, true)
}

function isCall(envelope: Envelope): envelope is Command {
  return envelope.kind === 'command' && envelope.command !== undefined
}

export function mayKeepOutput(call: Pick<Command, 'command' | 'cwd' | 'shell'>, hasFailed = false): boolean {
  const { printsFiles, steps } = traitsOf(call)
  if (printsFiles === 'no') return true
  if (steps.flat().some(namesCredential)) return false
  return printsFiles === 'also' || hasFailed
}
