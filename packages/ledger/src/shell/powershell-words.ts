import type { Token, WordToken } from './powershell-tokens.ts'
import { expandHome, joinWords, literal, type Scope, spend, unknown, type Word } from './scope.ts'

/** One argument: several words when commas make it a list. */
export type Argument = Word[]

const EXPANSION = /`([^])|\$\{([\w:]+)\}|\$((?:env:)?\w+)|\$\(/gi
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' }

export function expandArguments(tokens: readonly Token[], scope: Scope): Argument[] {
  const args: Argument[] = []
  for (const [at, token] of tokens.entries()) {
    if (token.kind !== 'word') continue
    const words = expandList(token, scope)
    if (tokens[at - 1]?.source === ',' && args.length > 0) args.at(-1)!.push(...words)
    else args.push(words)
  }
  return args
}

/** PowerShell's names ignore case, and `$env:X` is what other shells call an exported `X`. */
export function variableName(text: string): string {
  const name = text.toLowerCase()
  return name.startsWith('env:') ? name.slice(4).toUpperCase() : name
}

function expandList(token: WordToken, scope: Scope): Word[] {
  const [group] = token.groups
  spend(scope, token.source.length)
  if (!group) return [expandWord(token, scope)]
  const isOnlyGroup = token.groups.length === 1 && /^@?\(/.test(token.source) && token.source.endsWith(')')
  if (isOnlyGroup && group.every((item) => /^(?:['",\n]|\$\w+$)/.test(item.source)))
    return expandArguments(group, scope).flat()
  if (isOnlyGroup && group.length === 3 && group[0]!.source.toLowerCase() === 'join-path')
    return [joinWords(expandArguments(group.slice(1), scope).flat(), '/')]
  return [unknown(token.source)]
}

function expandWord({ pieces, source }: WordToken, scope: Scope): Word {
  const word = joinWords(
    pieces.map((piece) => (piece.verbatim ? literal(piece.text) : interpolate(piece.text, scope))),
    '',
  )
  // `$file.FullName` is a property, `@options` a table of arguments, and `%TEMP%` one of cmd's variables.
  if (/^\$[\w:]+[.[]|^@\w+$|%\w+%/.test(source) && !source.includes('\n')) return unknown(source)
  return expandHome(scope, word)
}

function interpolate(text: string, scope: Scope): Word {
  let known = true
  const filled = text.replace(EXPANSION, (source, escaped?: string, braced?: string, plain?: string) => {
    if (escaped !== undefined) return ESCAPES[escaped] ?? escaped
    const value = valueOf(variableName(braced ?? plain ?? ''), scope) ?? unknown(source)
    spend(scope, value.text.length)
    known &&= value.known
    return value.text
  })
  return { text: filled, known }
}

function valueOf(name: string, scope: Scope): Word | undefined {
  if (name === 'null') return literal('nul')
  const builtIn = name === 'pwd' ? scope.cwd : /^(?:home|HOME|USERPROFILE)$/.test(name) ? scope.home : undefined
  return scope.variables.get(name) ?? (builtIn ? literal(builtIn) : undefined)
}
