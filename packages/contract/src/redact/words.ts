// The words after a name that could be its value, in code, a command, a settings file or prose alike.
import { REDACTED } from './spans.ts'

/**
 * How a word is tied to the name. `given` is by `=`, `:`, "is" or 是. `literal` is given where it cannot be a variable:
 * in quotes, or to a flag or a setting. `beside` is the very next word.
 */
export type Tie = 'literal' | 'given' | 'beside' | 'near'

export interface Word {
  text: string
  start: number
  tie: Tie
  isQuoted: boolean
}

/** A word that starts further from the name is not its value. */
export const NEAR_CHARS = 80
export const MAX_WORD_CHARS = 200
export const WORD_CHAR = /[!#-&(-+\--:=?-[\]-_a-{}~]/.source

const QUOTED = /(?<![\w\\])(\\{0,7}["'`]|[“‘「])(?![\s,:;=)+\]])((?:(?!\1)(?:\\.|[^\\\n”’」])){1,200})(?=\1|[”’」])/
/** Written-out line ends, Markdown's bold, a shell default's `:-` and XML tags lie between words. */
const BETWEEN = /\\[nrt]|\*\*|:-|<\/?[a-z]+>/
/** It runs on over `,` and `;`, but not into the next `&name=`, `;Name=` or `,name:`, nor into a link's address. */
const BARE = String.raw`((?:\w|[$@#%!*+/~.^&?-](?=[!-~]))(?:(?![&,;][\w ]{1,30}[=:]|\]\()[,;]?${WORD_CHAR}){0,${MAX_WORD_CHARS}})`
const WORD = new RegExp(`${QUOTED.source}|${BETWEEN.source}|${BARE}`, 'g')

const GIVES = /^[\\"'`\]*)\s]*(?::[=-]?|=>?|：|[一-龥]{0,3}[是为為成][:：]?)[\s\\"'`*“{]*$|^>$/
/** The same at the end of a longer phrase, and before a line that holds only the value. */
const GIVES_LATER = /[是为為成][ "'`“]*$|[:：][\s"'`“]*$/
const VERB = /^(?:is|was|to|by|as|be|now|s|&?str|string)$/i
const VALUE_LABEL = /^-*(?:value|default|body)$/i
/** What follows one of these belongs to it. */
const OTHER_NAME = /^(?:commit|sha\d*|hash|digest|checksum|fingerprint|id|uuid|session|request|trace|branch|&&)$/i

export function wordsAfter(name: string, whole: string, nameEnd: number): Word[] {
  const from = nameEnd - 1
  // What is redacted was the name's value. Looking on past it would find more in a text that is redacted twice.
  const text = whole.slice(from, nameEnd + NEAR_CHARS + MAX_WORD_CHARS + 10).split(REDACTED, 1)[0]!
  const isSetting = /^(?:-|[A-Z\d_]+$)/.test(name)
  const words: Word[] = []
  let last = name
  let isOwn = true
  let isBelow = false

  let at = (WORD.lastIndex = 1)
  for (let match = WORD.exec(text); match && match.index <= NEAR_CHARS; match = WORD.exec(text)) {
    const [, quote, quoted, bare = ''] = match
    if (!quote && !bare) continue
    const gap = text.slice(at, match.index)
    const start = match.index + (quote?.length ?? 0)
    const startsLine = /\n|(?<!\\)\\n/.test(gap)
    const isGiven = GIVES.test(gap) || (gap === ' ' && (VERB.test(last) || (isOwn && last.startsWith('-'))))
    const word = quoted ?? trimmed(bare, isOwn && isGiven && !startsLine)
    const after = text.slice(start + word.length, start + word.length + 8)
    const endsClause = /^[\\"'`”]*(?:$|[\r\n<，。；]|\\n)/.test(after)

    // A value with a label of its own is another thing's, and so is a line below, unless it holds only a value.
    const isLabel =
      (/^(?:=(?!=)|\\*["']:)/.test(after) && !word.includes('@')) ||
      ((startsLine || /[,;]/.test(gap)) && /^(?::| =)/.test(after))
    const isOtherLine = startsLine && (isBelow || !endsClause)
    if (!VALUE_LABEL.test(word) && (isLabel || isOtherLine || OTHER_NAME.test(word))) break
    isBelow ||= startsLine && word.length > 'bash'.length

    let tie: Tie = isGiven || GIVES_LATER.test(gap) ? 'given' : 'near'
    if (quote && quote !== '`' && gap === ' ' && (isOwn || /^(?:is|by|to)$/i.test(last))) tie = 'literal'
    else if (isGiven && isOwn && !startsLine && (quote || isLiteral(word, gap, isSetting, endsClause))) tie = 'literal'
    else if (tie === 'near' && isOwn && /^[ |,"'(：]*$/.test(gap)) tie = 'beside'
    words.push({ text: word, start: from + start, tie, isQuoted: quote !== undefined })

    if (isOwn && isGiven && !quote && /^[= ]$/.test(gap) && !word.includes('(')) break
    // A phrase in quotes may hold the value.
    at = WORD.lastIndex = quote && word.includes(' ') ? start : start + word.length + (quote?.length ?? 0)
    last = word
    isOwn = VALUE_LABEL.test(word)
  }
  return words
}

/** Without what closes the enclosing call or sentence. Unless it is the name's value, `label:value` is two words. */
function trimmed(bare: string, isValue: boolean): string {
  const label = isValue
    ? undefined
    : /^[&/]?[A-Za-z_-]+(?=:(?!\/)|=(?!=|$))|^(?:[a-z_-]+|[A-Z_]+)(?==$)/.exec(bare)?.[0]
  return label ?? /^.*[^)\]}:.*]/.exec(bare)?.[0] ?? bare
}

/** A bare word is a variable or prose, unless it stands as in a command or a settings file. */
function isLiteral(word: string, gap: string, isSetting: boolean, endsClause: boolean): boolean {
  if (isSetting && /^(?:[= ]|:-)$/.test(gap)) return !/^(?:-|(?:option|flag|argument)s?$|(?:and|with|when)$)/.test(word)
  if (!/^[a-z-]+$/.test(word) || /pass|pwd|token|secret|key|cred/.test(word)) return false
  return gap === '=' || (endsClause && (isSetting || !gap.includes('=') || word.length >= 10))
}
