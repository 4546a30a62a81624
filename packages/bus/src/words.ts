// SQLite's ASCII tokenizer splits Latin words. Everything else is written as overlapping pairs of characters,
// which finds two-character Chinese words. The index only proposes: `hasTerms` decides.
import type { Draft, Envelope } from '@agent-sync/contract'

const NON_ASCII_RUN = /[\u0080-\uffff]+/g
const QUERY_PIECE = /[a-z0-9]+|[\u0080-\uffff]+/g
/** A capital that starts a word inside a name, with the rest of the name. The bound keeps base64 from swelling the index. */
const INNER_WORD = /(?=[A-Z])(?:(?<=[a-z0-9])|(?<=[A-Z])(?=[A-Z][a-z]))(?=([A-Za-z0-9]{1,80})(?![A-Za-z0-9]))[A-Z]/g
const MAX_QUERY_TOKENS = 24

/** A query's word, or a pair of its other characters. */
export interface Token {
  text: string
  isPrefix: boolean
}

/** A code-mode script that has ended well only repeats the calls that it made, and each of those has an event. */
export function isSpentScript(envelope: Envelope): boolean {
  return envelope.kind === 'tool' && envelope.script === true && envelope.status === 'done'
}

/** The part of `searchableText` that goes into the index. */
export function textToIndex(envelope: Envelope): string {
  return isSpentScript(envelope) ? '' : searchableText(envelope)
}

/** What a search looks at. */
export function searchableText(envelope: Envelope | Draft): string {
  switch (envelope.kind) {
    case 'change':
      return envelope.path
    case 'checkout':
      return `git ${envelope.action} from ${envelope.from ?? 'nothing'} to ${envelope.to ?? 'nothing'}`
    case 'summary':
    case 'prompt':
    case 'answer':
      return envelope.text
    case 'command':
      return lines(envelope.command, envelope.output)
    case 'edit':
    case 'read':
      return lines(...envelope.paths)
    case 'tool':
      return lines(envelope.name, envelope.text)
    case 'plan':
      return lines(...envelope.items.map((item) => item.text))
    case 'note':
      return lines(envelope.text, ...(envelope.paths ?? []))
    case 'claim':
      return lines(...envelope.paths, envelope.command, envelope.text)
    case 'session':
      return envelope.title ?? ''
    case 'turn':
      return envelope.text ?? ''
    case 'usage':
    case 'heartbeat':
      return ''
  }
}

/** The text as it is indexed. `getUserName` also gives `UserName` and `Name`. */
export function indexedText(text: string): string {
  let indexed = text.toLowerCase().replace(NON_ASCII_RUN, (run) => ` ${pairs(run).join(' ')} ${run.at(-1)} `)
  for (const match of text.matchAll(INNER_WORD)) indexed += ` ${match[1]}`
  return indexed
}

/** A query is words that must all appear, in any letter case. No character is special. */
export function termsOf(query: string): string[] {
  return query.toLowerCase().split(/\s+/).filter(Boolean)
}

export function hasTerms(text: string, terms: readonly string[]): boolean {
  const lower = text.toLowerCase()
  return terms.every((term) => lower.includes(term))
}

/** The tokens of at least the texts in which each term starts a word. None for bare punctuation. */
export function tokensOf(terms: readonly string[]): Token[] {
  const pieces = terms.join(' ').match(QUERY_PIECE) ?? []
  const texts = pieces.flatMap((piece) => (isPrefix(piece) ? piece : pairs(piece)))
  return [...new Set(texts)].slice(0, MAX_QUERY_TOKENS).map((text) => ({ text, isPrefix: isPrefix(text) }))
}

export function matchExpression(tokens: readonly Token[]): string {
  return tokens.map((token) => (token.isPrefix ? `"${token.text}"*` : `"${token.text}"`)).join(' ')
}

/** What the index would answer for these prefixes. */
export function startsWords(text: string, prefixes: readonly Token[]): boolean {
  if (prefixes.length === 0) return true
  const indexed = indexedText(text).toLowerCase()
  return prefixes.every((prefix) => new RegExp(`(?<![a-z0-9])${prefix.text}`).test(indexed))
}

function isPrefix(piece: string): boolean {
  return piece.length === 1 || piece < '\x80'
}

function pairs(run: string): string[] {
  const found: string[] = []
  for (let i = 0; i + 1 < run.length; i++) found.push(run.slice(i, i + 2))
  return found
}

function lines(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join('\n')
}
