import type { Word as SyntaxWord, WordPart } from 'unbash'
import { expandBraces } from '../braces.ts'
import { expandHome, joinWords, literal, type Scope, spend, unknown, type Word } from './scope.ts'

/** One word with its quotes removed and the script's own variables filled in. */
export function expandWord(word: SyntaxWord, scope: Scope): Word {
  const expanded = word.parts ? expandParts(word.parts, scope) : literal(word.value)
  spend(scope, expanded.text.length)
  return word.text.startsWith('~') ? expandHome(scope, expanded) : expanded
}

/** The arguments that a word becomes: several, for `{a,b}` or an unquoted variable that holds a list. */
export function expandArgument(word: SyntaxWord, scope: Scope): Word[] {
  const expanded = expandWord(word, scope)
  if (!word.parts || !expanded.known) return [expanded]
  if (word.parts.some((part) => part.type === 'BraceExpansion')) {
    const choices = expandBraces(expanded.text)
    spend(scope, expanded.text.length * (choices?.length ?? 64))
    return choices?.map((text) => ({ text, known: !text.includes('{') })) ?? [unknown(expanded.text)]
  }
  const isBareVariable = word.parts.length === 1 && /^\$[\w{]/.test(word.text)
  return isBareVariable ? expanded.text.split(/\s+/).filter(Boolean).map(literal) : [expanded]
}

function expandParts(parts: readonly WordPart[], scope: Scope): Word {
  return joinWords(
    parts.map((part) => expandPart(part, scope)),
    '',
  )
}

function expandPart(part: WordPart, scope: Scope): Word {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
    case 'Glob':
      return literal(part.value)
    case 'DoubleQuoted':
    case 'LocaleString':
      return expandParts(part.parts, scope)
    case 'BraceExpansion':
      return { text: part.text, known: !/[$`'"\\]/.test(part.text) }
    case 'SimpleExpansion':
      return valueOf(part.text.slice(1), scope) ?? unknown(part.text)
    case 'ParameterExpansion':
      return valueOf(part.text.slice(2, -1), scope) ?? unknown(part.text)
    case 'CommandExpansion':
      return (part.text === '$(pwd)' && valueOf('PWD', scope)) || unknown(part.text)
    default:
      return unknown(part.text)
  }
}

function valueOf(name: string, scope: Scope): Word | undefined {
  const builtIn = name === 'PWD' ? scope.cwd : name === 'HOME' ? scope.home : undefined
  const value = scope.variables.get(name) ?? (builtIn ? literal(builtIn) : undefined)
  if (value) spend(scope, value.text.length)
  return value
}
