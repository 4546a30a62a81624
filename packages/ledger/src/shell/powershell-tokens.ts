// Splits PowerShell, and the little of cmd that agents write, into words and operators.
import { MAX_DEPTH } from './scope.ts'

/** A stretch of a word. In a `verbatim` one, `$name` stays as it is. */
interface Piece {
  text: string
  verbatim: boolean
}

export interface WordToken {
  kind: 'word'
  source: string
  pieces: Piece[]
  /** The contents of each `( )` or `{ }` in the word. */
  groups: Token[][]
}

export type Token = WordToken | { kind: 'operator' | 'redirect'; source: string }

interface Cursor {
  readonly text: string
  readonly isCmd: boolean
  at: number
}

const BLANK = /[^\S\n]+|`\r?\n/y
const COMMENT = /#[^\n]*|<#[^]*?(?:#>|$)/y
const OPERATOR = /&&|\|\||[|;&,\n]/y
const REDIRECT = /[\d*]?>>?(?:&\d)?|</y
const HERE_STRING = /@(['"])[ \t]*\r?\n(?:\1@|([^]*?)\r?\n\1@)/y
const SINGLE_QUOTED = /'([^']*(?:''[^']*)*)'/y
const DOUBLE_QUOTED = /"([^"`]*(?:(?:`[^]|"")[^"`]*)*)"/y
const BARE = /(?:\$\{[\w:]+\}|`[^\r\n]|@(?!['"])|[^\s|;&,<>(){}'"`@])+/y
const CMD_QUOTED = /"([^"]*)"/y
const CMD_BARE = /[^\s|;&,<>()"]+/y

/** Throws on an unclosed string or bracket. */
export function tokenize(text: string, isCmd: boolean): Token[] {
  return readTokens({ text, isCmd, at: 0 }, undefined, 0)
}

function readTokens(cursor: Cursor, closer: string | undefined, depth: number): Token[] {
  if (depth > MAX_DEPTH) throw new RangeError('The command is nested too deeply')
  const tokens: Token[] = []
  while (cursor.text[cursor.at] !== closer) {
    if (take(cursor, BLANK) || (!cursor.isCmd && take(cursor, COMMENT))) continue
    const operator = take(cursor, OPERATOR)
    const symbol = operator ?? take(cursor, REDIRECT)
    tokens.push(symbol ? { kind: operator ? 'operator' : 'redirect', source: symbol[0] } : readWord(cursor, depth))
  }
  cursor.at++
  return tokens
}

function readWord(cursor: Cursor, depth: number): WordToken {
  const start = cursor.at
  const pieces: Piece[] = []
  const groups: Token[][] = []
  for (;;) {
    const piece = cursor.isCmd ? readCmdPiece(cursor) : readPiece(cursor)
    const opener = cursor.text[cursor.at]
    if (piece) pieces.push(piece)
    else if (opener === '(' || opener === '{') {
      cursor.at++
      groups.push(readTokens(cursor, opener === '(' ? ')' : '}', depth + 1))
    } else break
  }
  if (cursor.at === start) throw new SyntaxError(`Unbalanced quote or bracket at ${start}`)
  return { kind: 'word', source: cursor.text.slice(start, cursor.at), pieces, groups }
}

function readPiece(cursor: Cursor): Piece | undefined {
  const here = take(cursor, HERE_STRING)
  if (here) return { text: here[2] ?? '', verbatim: here[1] === "'" }
  const single = take(cursor, SINGLE_QUOTED)
  if (single) return { text: single[1]!.replaceAll("''", "'"), verbatim: true }
  const text = take(cursor, DOUBLE_QUOTED)?.[1]!.replaceAll('""', '"') ?? take(cursor, BARE)?.[0]
  return text === undefined ? undefined : { text, verbatim: false }
}

function readCmdPiece(cursor: Cursor): Piece | undefined {
  const text = take(cursor, CMD_QUOTED)?.[1] ?? take(cursor, CMD_BARE)?.[0]
  return text === undefined ? undefined : { text, verbatim: true }
}

function take(cursor: Cursor, pattern: RegExp): RegExpExecArray | null {
  pattern.lastIndex = cursor.at
  const match = pattern.exec(cursor.text)
  if (match) cursor.at = pattern.lastIndex
  return match
}
