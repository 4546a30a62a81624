import { searchableText } from '@agent-sync/bus'
import { displayPath, type Envelope, type EnvelopeOf, lastTime } from '@agent-sync/contract'
import { formatDuration } from '@agent-sync/contract/internal'
import type { CallStatus } from '@agent-sync/contract/parser'
import { outcomeText } from '../model/commands.ts'

/**
 * What an event says, as one text: its paths relative to `folder`, its outcome included. Not yet made safe or cut.
 * `open` is the word for a command with no end.
 */
export function describe(envelope: Envelope, folder: string, open = 'running'): string {
  const files = (paths: readonly string[]) => paths.map((path) => displayPath(folder, path)).join(', ')
  switch (envelope.kind) {
    case 'command':
      return describeCommand(envelope, open)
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
    case 'note':
      return envelope.paths?.length ? `${envelope.text} (${files(envelope.paths)})` : envelope.text
    case 'usage':
      return `${envelope.inputTokens} tokens in, ${envelope.outputTokens} out`
    default:
      return searchableText(envelope)
  }
}

/** The same with a command's output and an edit's patches on lines of their own. */
export function writeOut(envelope: Envelope, folder: string): string {
  if (envelope.kind === 'command' && envelope.output)
    return `${describe({ ...envelope, output: undefined }, folder)}\n→ ${envelope.output}`
  if (envelope.kind === 'prompt' && envelope.question) return `[asked: ${envelope.question}]\n${envelope.text}`
  const patches = envelope.kind === 'edit' ? (envelope.patches ?? []) : []
  const hunks = patches.flatMap(({ path, patch }) =>
    patch ? [...(patches.length > 1 ? [displayPath(folder, path)] : []), patch] : [],
  )
  return [describe(envelope, folder), ...hunks].join('\n')
}

function describeCommand(envelope: EnvelopeOf<'command'>, open: string): string {
  const { status, command = '', output } = envelope
  const tookMs = lastTime(envelope) - envelope.ts
  const facts = [status === 'done' ? outcomeText(envelope) : status === 'running' ? open : status]
  if (tookMs >= 1000) facts.push(formatDuration(tookMs))
  return `[${facts.join(', ')}] ${command}${output ? ` → ${output}` : ''}`
}

function describePlanItem({ id, text = `#${id}`, status }: EnvelopeOf<'plan'>['items'][number]): string {
  return status ? `${text} (${status})` : text
}

function unlessDone(status: CallStatus): string {
  return status === 'done' ? '' : `[${status}] `
}
