import { type Envelope, type EnvelopeOf, mergeEnvelopes } from '@agent-sync/contract'
import type { Merger } from '@agent-sync/contract/internal'
import { outcomeShownIn } from '@agent-sync/ledger/shell'
import { madeIn } from './commands.ts'
import { TEMPORARY } from './cues.ts'

const LONG_SESSION_EVENTS = 2000
const LAST_EVENTS = 30
const FAILURE_TAIL_CHARS = 500
const REPEATED_FIELDS = new Set(['participant', 'sessionId', 'sourceId', 'kind', 'cwd', 'command'])

/** A merger that keeps of a long session only its last events, and of the others what a brief is made from. */
export function createAbridger(): Merger {
  const byId = new Map<string, Envelope>()
  const whole = new Set<string>()
  const strings = new Map<string, string>()
  let lastAnswer: string | undefined

  function settle(id: string): void {
    if (id === lastAnswer) return
    const envelope = byId.get(id)!
    whole.delete(id)
    // Its result may yet come, and makes it one of the last again.
    if ('status' in envelope && envelope.status === 'running') return
    const abridged = abridge(envelope)
    if (abridged) byId.set(id, withShared(strings, { ...abridged, id }))
    else byId.delete(id)
  }

  return {
    get size() {
      return byId.size
    },
    add(envelopes) {
      for (const envelope of envelopes) {
        const known = byId.get(envelope.id)
        byId.set(envelope.id, known ? mergeEnvelopes(known, envelope) : envelope)
        whole.add(envelope.id)
        if (envelope.kind === 'answer') lastAnswer = envelope.id
      }
      if (byId.size > LONG_SESSION_EVENTS) for (const id of [...whole].slice(0, -LAST_EVENTS)) settle(id)
    },
    take() {
      const envelopes = [...byId.values()]
      byId.clear()
      whole.clear()
      return envelopes
    },
  }
}

function abridge(envelope: Envelope): Envelope | undefined {
  if (envelope.kind === 'read' || envelope.kind === 'tool') return undefined
  if (envelope.kind === 'answer')
    return envelope.final !== false || TEMPORARY.test(envelope.text) ? envelope : undefined
  if (envelope.kind === 'command') return { ...envelope, script: undefined, output: tellingPartOf(envelope) }
  if (envelope.kind === 'change') return { ...envelope, patch: undefined }
  if (envelope.kind !== 'edit') return envelope
  const patches = envelope.patches?.map(({ path, added, removed }) => ({ path, added, removed }))
  return { ...envelope, script: undefined, patches }
}

/** The lines that tell of its outcome or of a commit, and the end of a failure's output. */
function tellingPartOf({ status, exitCode, output = '' }: EnvelopeOf<'command'>): string | undefined {
  const shown = outcomeShownIn(output)
  const tail = shown === 'failed' || status === 'failed' || exitCode ? output.slice(-FAILURE_TAIL_CHARS) : ''
  const isShownAbove = shown !== undefined && outcomeShownIn(tail) !== shown
  const verdict = isShownAbove && output.split('\n').find((line) => outcomeShownIn(line) === shown)
  // A slice would keep the whole text in memory.
  return Buffer.from([madeIn(output), verdict, tail].filter(Boolean).join('\n')).toString() || undefined
}

/** With one copy of each string that many envelopes repeat, and no room for what is absent. */
function withShared(strings: Map<string, string>, envelope: Envelope): Envelope {
  const shared: Record<string, unknown> = {}
  for (const name in envelope) {
    const value: unknown = envelope[name as keyof Envelope]
    const isRepeated = typeof value === 'string' && REPEATED_FIELDS.has(name)
    if (isRepeated && !strings.has(value)) strings.set(value, value)
    if (value !== undefined) shared[name] = isRepeated ? strings.get(value) : value
  }
  return shared as Envelope
}
