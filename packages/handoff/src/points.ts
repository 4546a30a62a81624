import { clip, type EnvelopeOf } from '@agent-sync/contract'
import type { Point } from './brief.ts'
import { COURTESY, DECISION, DELIVERY, OPEN, TEMPORARY } from './cues.ts'
import { type Sentence, sentencesOf } from './sentences.ts'

const MAX_POINTS = 80
const MAX_POINT_CHARS = 400
/** A shorter opening is an "All done." */
const MIN_RESULT_BYTES = 45
/** Of older answers, only what is temporary is looked for. */
const RECENT_ANSWERS = 40

const WEIGHTS: Record<Point['kind'], number> = { temporary: 10, open: 4, decision: 3, delivery: 3, result: 1.5 }

/** The sentences of earlier answers that a successor may need, the most pressing first. */
export function pointsOf(answers: readonly EnvelopeOf<'answer'>[], closing: ReadonlySet<unknown>): Point[] {
  const found = new Map<string, { point: Point; score: number }>()
  let age = 0
  for (const answer of answers.toReversed()) {
    const isRecent = closing.has(answer) && ++age <= RECENT_ANSWERS
    if (!isRecent && !TEMPORARY.test(answer.text)) continue
    const counts = new Map<Point['kind'], number>()
    for (const [index, sentence] of statementsOf(answer.text).entries()) {
      const { text } = sentence
      const kind = kindOf(sentence) ?? (index === 0 && isResult(text) ? 'result' : undefined)
      if (!kind || found.has(text) || (!isRecent && kind !== 'temporary')) continue
      // Later answers weigh more, and one long answer does not crowd out the others.
      counts.set(kind, (counts.get(kind) ?? 0) + 1)
      const score = WEIGHTS[kind] / (1 + age / 6) / Math.sqrt(counts.get(kind)!)
      found.set(text, { point: { kind, text: clip(text, MAX_POINT_CHARS), at: answer.ts }, score })
    }
  }
  return [...found.values()]
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_POINTS)
    .map(({ point }) => point)
}

function isResult(opening: string): boolean {
  return Buffer.byteLength(opening) >= MIN_RESULT_BYTES && !COURTESY.test(opening)
}

/** How much a successor needs a sentence. A table's row cannot be read alone. */
export function worthOf(sentence: Sentence): number {
  const kind = kindOf(sentence)
  return kind && !sentence.text.startsWith('|') ? WEIGHTS[kind] : 0
}

/** A longer lead-in is a sentence, whose words say little of what follows. */
const MAX_TOPIC_CHARS = 28

function kindOf({ text, heading }: Sentence): Point['kind'] | undefined {
  // Names in code say nothing of the sentence.
  const prose = text.replace(/`[^`]*`/g, '_')
  const topic = heading.length <= MAX_TOPIC_CHARS ? heading : ''
  if (TEMPORARY.test(prose)) return 'temporary'
  if (OPEN.test(prose) || OPEN.test(topic)) return 'open'
  if (DECISION.test(prose) || DECISION.test(topic)) return 'decision'
  return DELIVERY.test(text) ? 'delivery' : undefined
}

const MIN_STATEMENT_BYTES = 20

/** Sentences that can stand alone: a lead-in is joined to what it leads to, and questions, conditions and table rows are left out. */
function statementsOf(answer: string): Sentence[] {
  const sentences = sentencesOf(answer).filter(({ text }) => !/^\||^If |[?？]$/.test(text))
  const statements: Sentence[] = []
  let leadIn = ''
  for (const { text, heading } of sentences) {
    if (/[:：]$/.test(text) || text === heading) leadIn = `${text.replace(/[:：]$/, '')}: `
    else {
      if (Buffer.byteLength(leadIn + text) >= MIN_STATEMENT_BYTES) statements.push({ text: leadIn + text, heading })
      leadIn = ''
    }
  }
  return statements
}
