import { splitLines } from './text.ts'

/** What the coder says of its own work. */
export interface Claim {
  status?: 'DONE' | 'BLOCKED' | 'FAILED'
  need?: string
  /** The message without its STATUS and NEED lines. */
  report: string
}

/** Worst first. */
const WORDS = {
  BLOCKED: 'blocked|stuck|[被已]?(?:阻塞|受阻|阻止|卡住)',
  FAILED:
    'fail(?:ed|ure)?|error(?! [a-z])|incomplete|unfinished|partial(?:ly)?(?:[ _](?:done|completed?|success))?|not[ _](?:done|completed?)|失败|(?:未|未能|无法|部分)完成',
  DONE: 'done|success(?:ful)?|succeeded|completed?|finished|passed|ok(?! [a-z])|(?:已经?|全部)?完成了?|成功',
}

// Models wrap these lines in Markdown, brackets and emoji, translate them, or add them to the end of a sentence.
const MARKUP = String.raw`[^\p{L}\p{N}]{0,20}`
const START = String.raw`(?:^(?:\s*\d+[.)、])?|(?<=[.!]\s|[。！]))${MARKUP}`
const LABEL = String.raw`(?:(?:final|overall|task|最终|任务|当前|执行|完成)[ _]?)?(?:status|状态)`
const VALUES = Object.entries(WORDS).map(([status, words]) => `(?<${status}>${words})`)
const STATUS = new RegExp(
  String.raw`${START}${LABEL}[\s*_\x60"\]】]*[:：=|>–—-]${MARKUP}(?:${VALUES.join('|')})(?![\p{L}\p{N}])(?:</status>)?(?<rest>.*)`,
  'iu',
)
const HEADING = new RegExp(`^${MARKUP}${LABEL}${MARKUP}$`, 'iu')
const LIST_OF_CHOICES = /^[\s*_`]*(?:[|/]\s*\p{L}|or\b|或)/u
const NEED = new RegExp(String.raw`^${MARKUP}(?:needs?|needed|需要|所需)[*_]*\s*[:：](?:\*\*|__)?\s*(.*)`, 'iu')
const LIST_ITEM = /^\s*(?:[-*•]\s|\d+[.)、])\s*(.+)/

/** Of several statuses the worst stands. A line that only repeats the choices is no status, and neither is code. */
export function readClaim(message: string): Claim {
  const statuses = new Set<string>()
  const needs: string[] = []
  const kept: string[] = []
  let inCode = false
  let inNeeds = false
  let heading = ''

  for (let line of splitLines(message)) {
    if (/^\s*```[^`]*$/.test(line)) inCode = !inCode
    const found = inCode && !/STATUS|状态/.test(line) ? undefined : statusIn(line, heading)
    if (found?.isUnderHeading) kept.length = kept.lastIndexOf(heading)
    if (line.trim()) heading = HEADING.test(line) ? line : ''
    if (found) {
      statuses.add(found.status)
      if (found.before) kept.push(found.before)
      inNeeds = false
      line = found.after
      if (line === '') continue
    }
    const need: string | undefined = NEED.exec(line)?.[1] ?? (inNeeds ? LIST_ITEM.exec(line)?.[1] : undefined)
    inNeeds = need !== undefined || (inNeeds && line.trim() === '')
    if (need === undefined) kept.push(line)
    else if (need.trim()) needs.push(need.trim())
  }

  const status = (Object.keys(WORDS) as (keyof typeof WORDS)[]).find((name) => statuses.has(name))
  return { status, need: needs.join('; ') || undefined, report: kept.join('\n').trim() }
}

function statusIn(line: string, heading: string) {
  const direct = STATUS.exec(line)
  const match = direct ?? (heading ? STATUS.exec(`status: ${line}`) : null)
  const { rest = '', ...values } = match?.groups ?? {}
  const status = Object.keys(values).find((name) => values[name])
  if (!match || !status || LIST_OF_CHOICES.test(rest)) return undefined
  const after = /[\p{L}\p{N}]/u.test(rest) ? rest.replace(/^[\s*_`.。!！:：,，\]】—-]+/, '') : ''
  return { status, before: direct ? line.slice(0, direct.index) : '', after, isUnderHeading: !direct }
}
