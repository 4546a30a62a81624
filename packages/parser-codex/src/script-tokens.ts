// Just enough JavaScript to read literals out of a script. Nothing is evaluated, and nothing is an error.
// A full parser such as acorn would slow every hook by a tenth, since in code mode each one reads a script.

/** A comment, a string, a word or a mark. An unclosed one ends with its line or the script, so no text is read twice. */
const TOKEN =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"[^"\\\n]*(?:\\[^][^"\\\n]*)*"?|'[^'\\\n]*(?:\\[^][^'\\\n]*)*'?|`[^`\\]*(?:\\[^][^`\\]*)*`?|[\w$]+|=>|&&|\|\||\?\.|\S/g
const ESCAPE = /\\(?:u\{([\da-f]{1,5})\}|u([\da-f]{4})|x([\da-f]{2})|(\r\n|[^]))/gi
const ESCAPED: Record<string, string> = { n: '\n', r: '\r', t: '\t', '\n': '', '\r\n': '' }
const ENDS_VALUE = /^[\w$,;)\]}]|^$/
const MAX_DEPTH = 8
/** A longer script is not read. */
const MAX_SCRIPT_CHARS = 1_000_000

export interface Cursor {
  tokens: readonly string[]
  at: number
  /** The literals that constants hold. */
  constants: Map<string, unknown>
}

export function tokenize(source: string): string[] {
  if (source.length > MAX_SCRIPT_CHARS) return []
  return (source.match(TOKEN) ?? []).filter((token) => !token.startsWith('//') && !token.startsWith('/*'))
}

/** Reads the literal at the cursor, with null for numbers and flags. Undefined when any of it is computed. */
export function readLiteral(cursor: Cursor, depth = MAX_DEPTH): unknown {
  if (depth === 0) return undefined
  let value = readOperand(cursor, depth)
  while (typeof value === 'string' && take(cursor, '+')) {
    const rest = readOperand(cursor, depth)
    value = typeof rest === 'string' && value.length + rest.length <= MAX_SCRIPT_CHARS ? value + rest : undefined
  }
  return ENDS_VALUE.test(cursor.tokens[cursor.at] ?? '') ? value : undefined
}

function readOperand(cursor: Cursor, depth: number): unknown {
  if (cursor.tokens[cursor.at] === '[') return readList(cursor, depth - 1)
  if (cursor.tokens[cursor.at] === '{') return readObject(cursor, depth - 1)
  const token = cursor.tokens[cursor.at] ?? ''
  const value = /^(?:\d|true$|false$|null$)/.test(token) ? null : (stringOf(token) ?? cursor.constants.get(token))
  if (value !== undefined) cursor.at++
  return value
}

function readList(cursor: Cursor, depth: number): unknown[] | undefined {
  const list: unknown[] = []
  cursor.at++
  while (!take(cursor, ']')) {
    const value = readLiteral(cursor, depth)
    if (value === undefined) return undefined
    list.push(value)
    take(cursor, ',')
  }
  return list
}

function readObject(cursor: Cursor, depth: number): object | undefined {
  const fields: [string, unknown][] = []
  cursor.at++
  while (!take(cursor, '}')) {
    const key = cursor.tokens[cursor.at++] ?? ''
    const value = take(cursor, ':') ? readLiteral(cursor, depth) : cursor.constants.get(key)
    if (value === undefined) return undefined
    fields.push([stringOf(key) ?? key, value])
    take(cursor, ',')
  }
  return Object.fromEntries(fields)
}

function take(cursor: Cursor, token: string): boolean {
  const found = cursor.tokens[cursor.at] === token
  if (found) cursor.at++
  return found
}

function stringOf(token: string): string | undefined {
  const quote = token[0] ?? ' '
  if (!'"\'`'.includes(quote) || token.length < 2 || !token.endsWith(quote)) return undefined
  if (quote === '`' && token.replace(ESCAPE, '').includes('${')) return undefined
  return token.slice(1, -1).replace(ESCAPE, (_, point?: string, unit?: string, byte?: string, char: string = '') => {
    const hex = point ?? unit ?? byte
    return hex ? String.fromCodePoint(Number.parseInt(hex, 16)) : (ESCAPED[char] ?? char)
  })
}
