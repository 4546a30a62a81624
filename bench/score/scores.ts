import { scoreBriefs } from './briefs.ts'
import { scoreSearch } from './search.ts'

/** Prints the scores that there are labels for, and what was missed. */
export async function printScores(folder: string, labels: { questions?: string; facts?: string }): Promise<void> {
  if (labels.questions) {
    const { asked, missed } = await scoreSearch(folder, labels.questions)
    for (const query of [...missed.question, ...missed.keywords]) console.log(`Missed: ${query}`)
    const found = (queries: string[]) => `${asked - queries.length} of ${asked}`
    console.log(`Search finds ${found(missed.question)} questions and ${found(missed.keywords)} keyword queries.`)
  }
  if (labels.facts) {
    const { facts, missed, maxChars } = await scoreBriefs(folder, labels.facts)
    for (const { sessionId, fact } of missed) console.log(`Missed in ${sessionId}: ${fact}`)
    console.log(`Briefs keep ${facts - missed.length} of ${facts} facts. The longest has ${maxChars} characters.`)
  }
}
