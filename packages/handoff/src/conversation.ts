import type { Envelope, EnvelopeOf } from '@agent-sync/contract'
import type { Brief, Request } from './brief.ts'
import { pointsOf } from './points.ts'
import { questionOf } from './questions.ts'

type Step = Required<Pick<EnvelopeOf<'plan'>['items'][number], 'text' | 'status'>>

export interface Conversation extends Pick<
  Brief,
  | 'userMessages'
  | 'requests'
  | 'delegatedTasks'
  | 'undoneRequests'
  | 'lastAssistantMessage'
  | 'conclusion'
  | 'points'
  | 'summary'
> {
  plan: Step[]
}

/** What was asked, answered and planned, without the turns that the person took back. */
export function conversationOf(envelopes: readonly Envelope[]): Conversation {
  const kept = withoutIdleAutomation(withoutUndone(envelopes))
  const prompts = kept.filter(isRequest)
  const requests = requestsOf(kept)
  const answers = kept.filter((envelope) => envelope.kind === 'answer')
  const closing = closingAnswersOf(kept)
  const [last] = closing
  const summary = kept.findLast((envelope) => envelope.kind === 'summary')
  return {
    userMessages: requests.map(({ text }) => text),
    requests,
    delegatedTasks: prompts.filter(({ delegated }) => delegated).map(({ text }) => text),
    undoneRequests: envelopes.filter(isRequest).length - prompts.length,
    lastAssistantMessage: answers.at(-1)?.text ?? null,
    conclusion: last
      ? { text: last.text, at: last.ts, answersLatestRequest: kept.findLastIndex(isRequest) < kept.lastIndexOf(last) }
      : null,
    points: pointsOf(
      answers.filter((answer) => answer !== last && answer !== answers.at(-1)),
      new Set(closing),
    ),
    summary: summary ? { text: summary.text, at: summary.ts } : null,
    plan: planOf(kept),
  }
}

function requestsOf(envelopes: readonly Envelope[]): Request[] {
  const requests: Request[] = []
  let answer = ''
  for (const envelope of envelopes) {
    if (envelope.kind === 'answer') answer = envelope.text
    if (!isRequest(envelope) || envelope.delegated) continue
    const { text, ts, via } = envelope
    const question = envelope.question ?? questionOf(text, answer)
    requests.push({ text, at: ts, ...(via && { via }), ...(question && { question }) })
    answer = ''
  }
  return requests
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
    if (startsTurn(envelope)) prompts.push(index)
  }
  return kept.map((index) => envelopes[index]!)
}

/** A turn that a machine started and that changed nothing, such as a scheduled look at CI, concludes nothing. */
function withoutIdleAutomation(envelopes: readonly Envelope[]): readonly Envelope[] {
  if (!envelopes.some(isRequest)) return envelopes
  const turns: Envelope[][] = [[]]
  for (const envelope of envelopes) {
    if (envelope.kind === 'prompt') turns.push([])
    turns.at(-1)!.push(envelope)
  }
  const isIdle = ([first, ...rest]: Envelope[]) =>
    first?.kind === 'prompt' && first.automatic && !rest.some(({ kind }) => kind === 'edit' || kind === 'change')
  return turns.flatMap((turn) => (isIdle(turn) ? turn.filter(({ kind }) => kind !== 'answer') : turn))
}

/** The latest first. Where the program does not say, an answer closes its turn unless that went on or broke off. */
function closingAnswersOf(envelopes: readonly Envelope[]): EnvelopeOf<'answer'>[] {
  const closing: EnvelopeOf<'answer'>[] = []
  let endsTurn = true
  for (const envelope of envelopes.toReversed()) {
    if (envelope.kind === 'answer' && (envelope.final ?? endsTurn)) closing.push(envelope)
    if (envelope.kind === 'turn') endsTurn = envelope.phase !== 'aborted' && envelope.phase !== 'failed'
    else if (startsTurn(envelope)) endsTurn = true
    else if (envelope.kind === 'answer' || 'status' in envelope) endsTurn = false
  }
  return closing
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

function isRequest(envelope: Envelope): envelope is EnvelopeOf<'prompt'> {
  return envelope.kind === 'prompt' && !envelope.automatic
}

function startsTurn(envelope: Envelope): boolean {
  return envelope.kind === 'prompt' && !['rejection', 'answer', 'queue'].includes(envelope.via ?? '')
}
