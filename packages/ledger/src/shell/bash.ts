import {
  type AndOr,
  type Assignment,
  type Command,
  type For,
  forEachChild,
  parse,
  type Pipeline,
  type Redirection,
  type Statement,
  type SyntaxNode,
} from 'unbash'
import { looksLikeFile } from './arguments.ts'
import { expandArgument, expandWord } from './bash-words.ts'
import { invoke } from './invoke.ts'
import {
  type Input,
  joinWords,
  literal,
  masking,
  outputOf,
  recordPipeline,
  recordWrites,
  type Scope,
  setVariable,
  spend,
  subshell,
  unknown,
  type Word,
} from './scope.ts'

const MAX_LOOP_ITEMS = 32
const DECLARATIONS = new Set(['export', 'local', 'declare', 'readonly'])

export function walkBash(source: string, scope: Scope, input: Input): void {
  const script = parse(source)
  if (script.errors?.length) scope.effects.looksOnly = false
  else walkList(script.commands, scope, input)
}

/** Follows every branch, since any may be taken. Returns what the node prints, where that is known. */
function walk(node: SyntaxNode, scope: Scope, input?: Input): Input {
  spend(scope, 0)
  switch (node.type) {
    case 'CompoundList':
      return walkList(node.commands, scope, input)
    case 'AndOr':
      return walkAndOr(node, scope, input)
    case 'BraceGroup':
      return walk(node.body, scope, input)
    case 'Statement':
      return walkStatement(node, scope, input)
    case 'Command':
      return walkCommand(node, scope, input)
    case 'Pipeline':
      return walkPipeline(node, scope, input)
    case 'For':
      return masking(scope, !scope.errexit, () => walkFor(node, scope))
    case 'Subshell':
      return walk(node.body, subshell(scope, { jobs: scope.jobs }), input)
    case 'CommandExpansion':
    case 'ProcessSubstitution':
      return node.script && walkSubstitution(node.script, scope)
    case 'Redirected':
      recordPipeline(scope, () => walk(node.command, scope, redirect(node.redirects, scope) ?? input))
      return undefined
    case 'Function':
      return undefined
    default:
      masking(scope, true, () => forEachChild(node, (child) => void walk(child, scope, input)))
      return undefined
  }
}

/** A list exits as its last statement does, unless `set -e` or `|| exit` ends it at a failure. */
function walkList(statements: readonly Statement[], scope: Scope, input: Input): undefined {
  for (const statement of statements) {
    const { command } = statement
    const endsList = command.type === 'AndOr' ? isFailingExit(command.commands.at(-1)) : scope.errexit
    masking(scope, !endsList && statement !== statements.at(-1), () => walk(statement, scope, input))
  }
}

/** In `a || b`, success says neither that `a` passed nor that `b` ran. */
function walkAndOr({ commands, operators }: AndOr, scope: Scope, input: Input): undefined {
  const lastOr = operators.findLastIndex((operator, at) => operator === '||' && !isFailingExit(commands[at + 1]))
  commands.forEach((command, at) => masking(scope, lastOr >= 0 && at <= lastOr + 1, () => walk(command, scope, input)))
}

function isFailingExit(node: SyntaxNode | undefined): boolean {
  if (node?.type !== 'Command' || node.name?.value !== 'exit') return false
  return node.args[0]?.text !== '0'
}

/** What a substitution reads goes to the script, not to the agent. */
function walkSubstitution(script: SyntaxNode, scope: Scope): undefined {
  const readsBefore = scope.effects.shown.length
  masking(scope, true, () => walk(script, subshell(scope)))
  scope.effects.shown.length = readsBefore
}

function walkStatement(statement: Statement, scope: Scope, input: Input): Input {
  if (!statement.background) return walk(statement.command, scope, input)
  const runsBefore = scope.effects.runs.length
  masking(scope, true, () => walk(statement.command, subshell(scope, { detached: true }), input))
  if (!scope.detached) scope.jobs.push(...scope.effects.runs.slice(runsBefore))
  return undefined
}

function walkPipeline({ commands, prefixes }: Pipeline, scope: Scope, input: Input): undefined {
  const isNegated = prefixes.some((prefix) => prefix.type === 'Negation')
  recordPipeline(scope, () => {
    const readsBefore = scope.effects.shown.length
    let flow = input
    for (const command of commands) {
      const isMasked = isNegated || (!scope.pipefail && command !== commands.at(-1))
      // A later stage shows only some of what an earlier one reads.
      if (command.type !== 'Command' || !/^(?:cat|nl|tee)$/.test(command.name?.value ?? ''))
        for (const read of scope.effects.shown.slice(readsBefore)) read.lines = []
      flow = masking(scope, isMasked, () => walk(command, commands.length > 1 ? subshell(scope) : scope, flow))
    }
  })
}

function walkFor(loop: For, scope: Scope): undefined {
  for (const word of loop.wordlist ?? []) walk(word, scope)
  const items = loop.wordlist?.flatMap((word) => expandArgument(word, scope)) ?? [unknown('$@')]
  for (const item of items.length > MAX_LOOP_ITEMS ? [unknown(joinWords(items, ' ').text)] : items) {
    setVariable(scope, loop.name.value, item)
    walk(loop.body, scope)
  }
}

function walkCommand(command: Command, scope: Scope, piped: Input): Input {
  const { name, args, prefix, redirects } = command
  for (const part of [...prefix, ...args]) if (!('text' in part) || /[(`]/.test(part.text)) walk(part, scope)

  const assignments = prefix.filter((part) => part.type === 'Assignment')
  if (!name || DECLARATIONS.has(name.value)) {
    redirect(redirects, scope)
    for (const part of [...assignments, ...args])
      if (part.type === 'Assignment') assign(part, scope, name?.value === 'export')
    return undefined
  }

  const words = [name, ...args].flatMap((word) =>
    word.type === 'Word' ? expandArgument(word, scope) : [unknown(word.text)],
  )
  const own = assignments.length > 0 ? subshell(scope) : scope
  for (const assignment of assignments) assign(assignment, own, true)

  let input = piped
  const readsBefore = scope.effects.shown.length
  recordPipeline(scope, () => {
    input = redirect(redirects, scope) ?? piped
    invoke(words, own, input)
  })
  if (redirects.some(divertsOutput)) scope.effects.shown.length = readsBefore
  return printedBy(words, input)
}

function assign({ name, value, append, text }: Assignment, scope: Scope, exported: boolean): void {
  setVariable(scope, name, value.type === 'Word' && !append ? expandWord(value, scope) : unknown(text), exported)
}

/** Records the files that the redirections write, and returns the input that they give. */
function redirect(redirections: readonly Redirection[], scope: Scope): Input {
  let input: Input
  for (const redirection of redirections) {
    if (redirection.type === 'HereDoc') input = literal(redirection.body.text)
    else if (redirection.target) {
      const target = expandWord(redirection.target, scope)
      const { operator } = redirection
      if (operator === '<<<') input = target
      else if (operator === '<') input = target.text === '/dev/null' ? undefined : unknown(`<${target.text}`)
      else if (operator !== '<&' && !(operator === '>&' && /^\d*-?$/.test(target.text)))
        recordWrites(scope, [target], operator.endsWith('>>') ? 'append' : 'replace')
    }
  }
  spend(scope, input?.text.length ?? 0)
  return input
}

function divertsOutput(redirection: Redirection): boolean {
  if (redirection.type !== 'Redirect' || !/^&?>[>|]?$/.test(redirection.operator)) return false
  return redirection.descriptor?.type !== 'FileDescriptor' || redirection.descriptor.value === 1
}

function printedBy(words: readonly Word[], input: Input): Word {
  if (words.length === 1 && words[0]!.text === 'cat' && input) return input
  if (words[0]?.text === 'echo') return joinWords(words.slice(1), ' ')
  const rest = words.slice(1)
  if (words[0]?.text === 'ls' && rest.length > 0 && rest.every(({ text }) => looksLikeFile(text)))
    return joinWords(rest, '\n')
  return outputOf(words, input)
}
