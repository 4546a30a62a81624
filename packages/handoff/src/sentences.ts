// Splits what a person or a model wrote, in English or Chinese.

export interface Sentence {
  text: string
  /** The heading or the lead-in that it stands under. */
  heading: string
  startsLine?: boolean
}

const FENCED = /^[ \t]*```[^]*?(?:^[ \t]*```|(?![^]))/gm
const LIST_MARK = /^(?:[-*•>]|\d{1,2}[.)、])\s+/
const FILE_LINK = /\[([^\][]{1,200})\]\((?!http)[^)]{1,400}\)/g
const HEADING = /^(?:#{1,6} .*|\*\*[^*]{1,60}\*\*[:：]?|.{1,60}[:：])$/
const SENTENCE_END = /(?<=[a-z\d)`*"][.!?])(?<!\b(?:e\.g|i\.e|vs|etc)\.) +|(?<=[。！？；])/

/** Without fenced code, which is seldom what a successor lacks. */
export function sentencesOf(text: string): Sentence[] {
  const sentences: Sentence[] = []
  let heading = ''
  let isInList = false
  for (const raw of text.replace(FENCED, shortCode).split('\n')) {
    const line = raw.trim()
    if (!/[\p{L}\p{N}]/u.test(line)) continue
    // A name on a line of its own ends the sentence that leads to it.
    if (/^`[^`]+`$/.test(line) && /[:：]$/.test(sentences.at(-1)?.text ?? '')) {
      sentences.at(-1)!.text += ` ${line}`
      continue
    }
    const isItem = LIST_MARK.test(line)
    const body = line.replaceAll('**', '').replace(/^#+ /, '').replace(LIST_MARK, '').replace(FILE_LINK, '$1')
    if (HEADING.test(line) && !/^\s/.test(raw)) heading = body
    else if (isInList && !isItem && !/^\s/.test(raw)) heading = ''
    isInList = isItem && heading !== body
    for (const [index, part] of body.split(SENTENCE_END).entries())
      if (part.trim()) sentences.push({ text: part.trim(), heading, startsLine: index === 0 })
  }
  return sentences
}

/** A block of one line is a name or a command, and part of the text round it. */
function shortCode(block: string): string {
  const lines = block.split('\n')
  return lines.length === 3 ? `  \`${lines[1]!.trim()}\`` : ''
}
