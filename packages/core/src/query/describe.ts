import { searchableText } from '@agent-sync/bus'
import { displayPath, type Envelope, type EnvelopeOf, lastTime, oneLine } from '@agent-sync/contract'
import { formatDuration } from '@agent-sync/contract/internal'
import type { CallStatus } from '@agent-sync/contract/parser'
import { outcomeText } from '../model/commands.ts'

/** What an event says, as one text: its paths relative to `folder`, its outcome included. Not yet made safe or cut. */
export function describe(envelope: Envelope, folder: string): string {
  const files = (paths: readonly string[]) => paths.map((path) => displayPath(folder, path)).join(', ')
  switch (envelope.kind) {
    case 'command':
      return describeCommand(envelope)
    case 'edit':
    case 'read':
      return unlessDone(envelope.status) + files(envelope.paths)
    case 'tool':
      return unlessDone(envelope.status) + searchableText(envelope)
    case 'plan':
      return envelope.items.map(describePlanItem).join('; ')
    case 'turn':
      return envelope.text ? `${envelope.phase}: ${envelope.text}` : envelope.phase
    case 'claim': {
      const state = envelope.endedAt === undefined ? '' : '[released] '
      return `${state}${envelope.command ?? files(envelope.paths)}${envelope.text ? `: ${envelope.text}` : ''}`
    }
    case 'usage':
      return `${envelope.inputTokens} tokens in, ${envelope.outputTokens} out`
    default:
      return searchableText(envelope)
  }
}

/** One line of at most `maxChars` that shows the terms in their context: side by side if they are, else the first. */
export function snippet(text: string, terms: readonly string[], maxChars: number): string {
  const lower = terms.length > 0 && text.length > maxChars ? text.toLowerCase() : ''
  const phraseAt = lower.indexOf(terms.join(' '))
  const at = phraseAt >= 0 ? phraseAt : lower.indexOf(terms[0]!)
  const start = at > maxChars * 0.6 ? at - Math.floor(maxChars / 3) : 0
  return oneLine(`${start > 0 ? '…' : ''}${text.slice(start, start + maxChars * 8).toWellFormed()}`, maxChars)
}

function describeCommand(envelope: EnvelopeOf<'command'>): string {
  const { status, command = '', output } = envelope
  const tookMs = lastTime(envelope) - envelope.ts
  const facts = [status === 'done' ? outcomeText(envelope) : status]
  if (tookMs >= 1000) facts.push(formatDuration(tookMs))
  return `[${facts.join(', ')}] ${command}${output ? ` → ${output}` : ''}`
}

function describePlanItem({ id, text = `#${id}`, status }: EnvelopeOf<'plan'>['items'][number]): string {
  return status ? `${text} (${status})` : text
}

function unlessDone(status: CallStatus): string {
  return status === 'done' ? '' : `[${status}] `
}
