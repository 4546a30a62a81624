import { splitLines } from './text.ts'

/** What the coder says of its own work. */
export interface Claim {
  status?: 'DONE' | 'BLOCKED' | 'FAILED'
  need?: string
  /** The message without its STATUS and NEED lines. */
  report: string
}

// Models dress these lines in Markdown, use a full-width colon, or add them to the end of a sentence.
const STATUS =
  /(?:^[\s*_`#-]*|(?<=[.!]\s|[。！])[\s*_`]*)STATUS[*_`]*\s*[:：][\s*_`]*(DONE|BLOCKED|FAILED)(?![a-z])(.*)/i
const NEED = /^[\s*_`#,;，；.。-]*NEED[*_]*\s*[:：](?:\*\*|__)?\s*(.*)/i
const LIST_OF_CHOICES = /^[\s*_`]*(?:[|/]|or\b)/

/** The last status line counts. A line that only repeats the choices is no status. */
export function readClaim(message: string): Claim {
  const claim: Claim = { report: '' }
  const kept: string[] = []
  for (let line of splitLines(message)) {
    const match = STATUS.exec(line)
    const [, status, rest = ''] = match ?? []
    if (match && status && !LIST_OF_CHOICES.test(rest)) {
      claim.status = status.toUpperCase() as Claim['status']
      if (match.index > 0) kept.push(line.slice(0, match.index))
      line = rest.replace(/^[\s*_`.。!！:：,，—-]+/, '')
      if (line === '') continue
    }
    const need = NEED.exec(line)?.[1]
    if (need) claim.need = need.trim()
    else kept.push(line)
  }
  return { ...claim, report: kept.join('\n').trim() }
}
