import { readLiteral, tokenize } from './script-tokens.ts'

export interface ScriptCall {
  name: string
  input: unknown
  /** How many tool calls come before it in the text. */
  position: number
}

/** What follows one of these, up to the end of its statement, may run any number of times. */
const GUARDS = new Set(['if', 'else', 'for', 'while', 'do', 'switch', 'catch', 'function', '=>', '?', '&&', '||'])
const EXITS = new Set(['throw', 'return', 'exit'])
const OPENERS = new Set(['(', '[', '{'])
const CLOSERS = new Set([')', ']', '}'])

/** The tool calls that a script makes exactly once if it runs to its end, and whose input is a literal. */
export function* certainCalls(source: string): Generator<ScriptCall> {
  const tokens = tokenize(source)
  const constants = new Map<string, unknown>()
  const literalAt = (at: number) => readLiteral({ tokens, at, constants })
  let depth = 0
  let guardDepth: number | undefined
  let position = 0

  for (const [at, token] of tokens.entries()) {
    if (OPENERS.has(token)) depth++
    else if (CLOSERS.has(token)) depth--

    if (guardDepth === undefined) {
      if (EXITS.has(token) && tokens[at + 1] !== ':') return
      if (GUARDS.has(token)) guardDepth = depth
    } else if (depth < guardDepth || (depth === guardDepth && (token === ';' || token === '}'))) guardDepth = undefined

    if (token === 'const' && tokens[at + 2] === '=') constants.set(tokens[at + 1]!, literalAt(at + 3))
    // `plan.push(…)` and `plan[0].status = …` change what a constant holds.
    else if (typeof constants.get(token) === 'object' && (tokens[at + 1] === '.' || tokens[at + 1] === '['))
      constants.delete(token)

    if (token !== 'tools' || tokens[at + 1] !== '.' || tokens[at + 3] !== '(') continue
    const input = guardDepth === undefined ? literalAt(at + 4) : undefined
    if (input !== undefined) yield { name: tokens[at + 2]!, input, position }
    position++
  }
}
