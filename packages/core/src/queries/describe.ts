import { searchableText } from '@agent-sync/bus'
import { displayPath, type Envelope, formatDuration, lastTime, oneLine } from '@agent-sync/contract'

/** What an event says, as one text: its paths relative to `folder`, its outcome included. Not yet made safe or cut. */
export function describe(envelope: Envelope, folder: string): string {
  const files = (paths: readonly string[]) => paths.map((path) => displayPath(folder, path)).join(', ')
  switch (envelope.kind) {
    case 'command': {
      const tookMs = lastTime(envelope) - envelope.ts
      const outcome = envelope.status === 'done' ? `exit ${envelope.exitCode ?? 'unknown'}` : envelope.status
      return `[${outcome}${tookMs >= 1000 ? `, ${formatDuration(tookMs)}` : ''}] ${envelope.command ?? ''}${envelope.output ? ` → ${envelope.output}` : ''}`
    }
    case 'edit':
    case 'read':
      return `${envelope.status === 'done' ? '' : `[${envelope.status}] `}${files(envelope.paths)}`
    case 'tool':
      return `${envelope.status === 'done' ? '' : `[${envelope.status}] `}${searchableText(envelope)}`
    case 'plan':
      return envelope.items
        .map(({ id, text, status }) => `${text ?? `#${id}`}${status ? ` (${status})` : ''}`)
        .join('; ')
    case 'turn':
      return envelope.text ? `${envelope.phase}: ${envelope.text}` : envelope.phase
    case 'claim':
      return `${envelope.endedAt === undefined ? '' : '[released] '}${envelope.command ?? files(envelope.paths)}${envelope.text ? `: ${envelope.text}` : ''}`
    case 'usage':
      return `${envelope.inputTokens} tokens in, ${envelope.outputTokens} out`
    default:
      return searchableText(envelope)
  }
}

/** One line of at most `maxChars` that shows the first term in its context. */
export function snippet(text: string, terms: readonly string[], maxChars: number): string {
  const at = terms[0] ? text.toLowerCase().indexOf(terms[0]) : 0
  const start = at > maxChars * 0.6 ? at - Math.floor(maxChars / 3) : 0
  return oneLine(`${start > 0 ? '…' : ''}${text.slice(start, start + maxChars * 8).toWellFormed()}`, maxChars)
}
