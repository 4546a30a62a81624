// SQLite's ASCII tokenizer splits Latin words. Everything else is written as overlapping pairs of characters,
// which finds two-character Chinese words. The index only proposes: `hasTerms` decides.
import type { Envelope } from '@agent-sync/contract'

const NON_ASCII_RUN = /[\u0080-\uffff]+/g
const QUERY_PIECE = /[a-z0-9]+|[\u0080-\uffff]+/g
/** A capital that starts a word inside a name, with the rest of the name. The bound keeps base64 from swelling the index. */
const INNER_WORD = /(?=[A-Z])(?:(?<=[a-z0-9])|(?<=[A-Z])(?=[A-Z][a-z]))(?=([A-Za-z0-9]{1,80})(?![A-Za-z0-9]))[A-Z]/g
const MAX_QUERY_TOKENS = 24

/** What a search looks at. */
export function searchableText(envelope: Envelope): string {
  switch (envelope.kind) {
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

/** An FTS5 query for at least the texts in which each term starts a word. Empty for bare punctuation. */
export function matchExpression(terms: readonly string[]): string {
  const tokens = (terms.join(' ').match(QUERY_PIECE) ?? []).flatMap((piece) =>
    piece.length === 1 || piece.charCodeAt(0) < 0x80 ? [`"${piece}"*`] : pairs(piece).map((pair) => `"${pair}"`),
  )
  return [...new Set(tokens)].slice(0, MAX_QUERY_TOKENS).join(' ')
}

function pairs(run: string): string[] {
  const found: string[] = []
  for (let i = 0; i + 1 < run.length; i++) found.push(run.slice(i, i + 2))
  return found
}

function lines(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join('\n')
}
