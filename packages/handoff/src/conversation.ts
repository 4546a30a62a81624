import type { Envelope, EnvelopeOf } from '@agent-sync/contract'
import type { Brief } from './brief.ts'

type Step = Required<Pick<EnvelopeOf<'plan'>['items'][number], 'text' | 'status'>>

export interface Conversation extends Pick<
  Brief,
  'userMessages' | 'delegatedTasks' | 'undoneRequests' | 'lastAssistantMessage' | 'conclusion'
> {
  plan: Step[]
}

/** What was asked, answered and planned, without the turns that the person took back. */
export function conversationOf(envelopes: readonly Envelope[]): Conversation {
  const kept = withoutUndone(envelopes)
  const prompts = kept.filter(isPrompt)
  return {
    userMessages: prompts.filter(({ delegated }) => !delegated).map(({ text }) => text),
    delegatedTasks: prompts.filter(({ delegated }) => delegated).map(({ text }) => text),
    undoneRequests: envelopes.filter(isPrompt).length - prompts.length,
    lastAssistantMessage: kept.findLast((envelope) => envelope.kind === 'answer')?.text ?? null,
    conclusion: conclusionOf(kept),
    plan: planOf(kept),
  }
}

function withoutUndone(envelopes: readonly Envelope[]): Envelope[] {
  const kept: number[] = []
  const prompts: number[] = []
  for (const [index, envelope] of envelopes.entries()) {
    if (envelope.kind === 'turn' && envelope.undo) {
      const { undo } = envelope
      const cut =
        'turns' in undo
          ? (prompts[Math.max(0, prompts.length - undo.turns)] ?? -1)
          : envelopes.findIndex(({ sourceId, offset = -1 }) => sourceId === undo.sourceId && offset >= undo.offset)
      if (cut !== -1) for (const indexes of [kept, prompts]) indexes.length = indexes.findLastIndex((i) => i < cut) + 1
    }
    kept.push(index)
    if (isPrompt(envelope)) prompts.push(index)
  }
  return kept.map((index) => envelopes[index]!)
}

/** Where the program does not say, an answer is a conclusion unless its turn went on or broke off. */
function conclusionOf(envelopes: readonly Envelope[]): Brief['conclusion'] {
  let answersLatestRequest = true
  let endsTurn = true
  for (const envelope of envelopes.toReversed()) {
    if (envelope.kind === 'answer' && (envelope.final ?? endsTurn))
      return { text: envelope.text, at: envelope.ts, answersLatestRequest }
    if (isPrompt(envelope)) answersLatestRequest = false
    if (envelope.kind === 'turn') endsTurn = envelope.phase !== 'aborted' && envelope.phase !== 'failed'
    else if (isPrompt(envelope)) endsTurn = true
    else if (envelope.kind === 'answer' || 'status' in envelope) endsTurn = false
  }
  return null
}

function planOf(envelopes: readonly Envelope[]): Step[] {
  let steps = new Map<string | symbol, Partial<Step>>()
  for (const envelope of envelopes) {
    if (envelope.kind !== 'plan' || (envelope.status ?? 'done') !== 'done') continue
    if (!envelope.update) steps = new Map()
    for (const { id = Symbol(), text, status } of envelope.items) {
      const known = steps.get(id)
      steps.set(id, { text: text ?? known?.text, status: status ?? known?.status })
    }
  }
  return [...steps.values()].flatMap(({ text, status = 'pending' }) =>
    text === undefined || status === 'deleted' ? [] : { text, status },
  )
}

function isPrompt(envelope: Envelope): envelope is EnvelopeOf<'prompt'> {
  return envelope.kind === 'prompt'
}
