// Scores briefs by the facts that a successor must know.
import { globSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { readSession } from '@agent-sync/contract'
import { readChunks } from '@agent-sync/follower'
import { createBrief, renderBrief } from '@agent-sync/handoff'
import { ADAPTERS } from '../workloads/adapters.ts'

/** A fact is kept if one of its needles is in the brief, as whole words, whatever the case and punctuation. */
type Labels = { sessionId: string; facts: { fact: string; needles: string[] }[] }[]

export interface BriefScore {
  facts: number
  missed: { sessionId: string; fact: string }[]
  maxChars: number
}

/** `folder` holds each labelled session at any depth, in a `.jsonl` file whose name ends in its id. */
export async function scoreBriefs(folder: string, labelsFile: string): Promise<BriefScore> {
  const files = globSync(['**/*.jsonl', '.*/**/*.jsonl'], { cwd: folder })
  const score: BriefScore = { facts: 0, missed: [], maxChars: 0 }
  for (const { sessionId, facts } of JSON.parse(readFileSync(labelsFile, 'utf8')) as Labels) {
    const file = files.find((path) => basename(path, '.jsonl').endsWith(sessionId))
    if (!file) throw new Error(`${folder} has no file of session ${sessionId}.`)
    const text = await briefOf(join(folder, file))
    const words = wordsOf(text)
    score.facts += facts.length
    score.maxChars = Math.max(score.maxChars, text.length)
    for (const { fact, needles } of facts)
      if (!needles.some((needle) => words.includes(wordsOf(needle)))) score.missed.push({ sessionId, fact })
  }
  return score
}

/** The file is read by whichever parser finds the most in it. */
async function briefOf(path: string): Promise<string> {
  const reads = await Promise.all(ADAPTERS.map((adapter) => readSession(adapter, readChunks(path), { path })))
  const { envelopes } = reads.reduce((best, read) => (read.envelopes.length > best.envelopes.length ? read : best))
  return renderBrief(createBrief({ envelopes, nowMs: Date.now() }))
}

/** Each Chinese character counts as a word. */
function wordsOf(text: string): string {
  return ` ${(text.toLowerCase().match(/\p{Script=Han}|[^\P{L}\p{Script=Han}]+|\p{N}+/gu) ?? []).join(' ')} `
}
