import { isWindowsPath } from '@agent-sync/contract/internal'
import { names } from './arguments.ts'
import { invokeCmdlet } from './cmdlets.ts'
import { invoke } from './invoke.ts'
import { type Token, tokenize, type WordToken } from './powershell-tokens.ts'
import { expandArguments, variableName } from './powershell-words.ts'
import {
  type Dialect,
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

const KEYWORDS = names('if elseif else for foreach while do until switch try catch finally param throw')
const EXPRESSION = /^(?:[$'"([{@!-]|\d+(?:\.\.|$))/
const FILE_METHOD = /^\[(?:system\.)?io\.file\]::(\w+)\(/i
const CMD_SWITCH = /^\/[a-z](?::.*)?$|^\/(?:min|max)$/i
const CMD_BUILTINS = names('cd chdir del erase rd rmdir copy move ren type dir md mkdir')

export function walkPowerShell(source: string, dialect: Dialect, scope: Scope): void {
  walkScript(tokenize(source, dialect === 'cmd'), dialect, scope)
}

function walkScript(tokens: readonly Token[], dialect: Dialect, scope: Scope): void {
  // A line that ends in `|` or `,` goes on.
  const joined = tokens.filter((token, at) => token.source !== '\n' || !/^[|,]$/.test(tokens[at - 1]?.source ?? ''))
  const lines = split(joined, dialect === 'cmd' ? /^[\n&]$/ : /^[;\n]$/)
  for (const line of lines) {
    const isMasked = line !== lines.at(-1) || line.some((token) => token.source === '||')
    for (const statement of split(line, /^(?:&&|\|\|)$/))
      masking(scope, isMasked, () => walkStatement(statement, dialect, scope))
  }
}

function walkStatement(statement: readonly Token[], dialect: Dialect, scope: Scope): void {
  if (statement.at(-1)?.source === '&')
    walkPipeline(statement.slice(0, -1), dialect, subshell(scope, { detached: true }))
  else if (!walkAssignment(statement, dialect, scope)) walkPipeline(statement, dialect, scope)
}

function split(tokens: readonly Token[], separator: RegExp): Token[][] {
  const parts: Token[][] = [[]]
  for (const token of tokens) {
    if (token.kind === 'operator' && separator.test(token.source)) parts.push([])
    else parts.at(-1)!.push(token)
  }
  return parts.filter((part) => part.length > 0)
}

/** `$name = pipeline`, with or without the spaces. False for any other statement. */
function walkAssignment(statement: readonly Token[], dialect: Dialect, scope: Scope): boolean {
  if (!statement[0]!.source.startsWith('$')) return false
  const source = statement.map((token) => token.source).join(' ')
  const [head, name, adds] = /^\$([\w:]+) ?(\+?)=/.exec(source) ?? []
  if (!head || !name) return false
  spend(scope, source.length)
  const value = walkPipeline(tokenize(source.slice(head.length), false), dialect, scope)
  setVariable(scope, variableName(name), (!adds && value) || unknown(`$${name}`), /^env:/i.test(name))
  return true
}

/** Returns what the pipeline gives, where that is known. */
function walkPipeline(tokens: readonly Token[], dialect: Dialect, scope: Scope): Input {
  let flow: Input
  recordPipeline(scope, () => {
    const readsBefore = scope.effects.shown.length
    const stages = split(tokens, /^\|$/)
    for (const stage of stages)
      flow = masking(scope, stage !== stages.at(-1), () =>
        walkStage(withoutRedirects(stage, scope), dialect, scope, flow),
      )
    if (stages.length > 1) for (const read of scope.effects.shown.slice(readsBefore)) read.lines = []
  })
  return flow
}

function withoutRedirects(stage: readonly Token[], scope: Scope): Token[] {
  const rest: Token[] = []
  for (let at = 0; at < stage.length; at++) {
    const token = stage[at]!
    if (token.kind !== 'redirect') rest.push(token)
    else if (!token.source.includes('&')) {
      const target = expandArguments(stage.slice(++at, at + 1), scope).flat()
      if (token.source !== '<')
        recordWrites(
          scope,
          target.map((word) => forShell(word, scope)),
          token.source.endsWith('>>') ? 'append' : 'replace',
        )
    }
  }
  return rest
}

function walkStage(stage: readonly Token[], dialect: Dialect, scope: Scope, input: Input): Input {
  const first = stage[0]?.source.toLowerCase()
  if (first === undefined || first === 'function') return undefined
  const isCalled = first === '&' || first === '.'
  const tokens = isCalled ? stage.slice(1) : stage
  const inner = /^(?:start-job|start-threadjob|sajb)$/.test(first) ? subshell(scope, { detached: true }) : scope
  for (const token of tokens) if (token.kind === 'word') walkGroups(token, dialect, inner)

  const args = expandArguments(tokens, scope).map((list) => list.map((word) => forShell(word, scope)))
  const words = args.flat()
  if (inner !== scope || KEYWORDS.has(/^\w+(?![\w.-])/.exec(first)?.[0] ?? '')) return undefined
  if (tokens[0]?.source.startsWith('{')) return undefined
  if (dialect !== 'cmd' && !isCalled && EXPRESSION.test(first))
    return words.length === 1 ? words[0] : unknown(joinWords(words, ' ').text)

  const name = words[0]?.text.toLowerCase() ?? ''
  const isCmdBuiltin = dialect === 'cmd' && CMD_BUILTINS.has(name)
  const given = args.slice(1).filter(([word]) => !(isCmdBuiltin && CMD_SWITCH.test(word?.text ?? '')))
  if (dialect === 'cmd' && name === 'start') startFromCmd(tokens.slice(1), scope)
  else if (!invokeCmdlet(name, given, scope, input))
    invoke(
      args.map((list) => joinWords(list, ',')),
      scope,
      input,
    )
  return outputOf(words, input)
}

function walkGroups({ source, groups }: WordToken, dialect: Dialect, scope: Scope): void {
  const method = FILE_METHOD.exec(source)?.[1]
  for (const group of groups) {
    // The inside of `@{ Name = 'x' }` and of `($x in $list)` is no command.
    if (source.startsWith('@{') || group[1]?.source === 'in') continue
    masking(scope, true, () => walkScript(group, dialect, scope))
  }
  if (method !== undefined && /^(?:write|append|delete)/i.test(method))
    recordWrites(scope, [expandArguments(groups[0]?.slice(0, 1) ?? [], scope)[0]?.[0] ?? unknown(source)])
  else if (/(?:\.|::)(?:save|write|delete|kill|move|copy|create|start)\w{0,12}\(/i.test(source))
    scope.effects.looksOnly = false
}

/** `start "title" /b program`: the first quoted word names the window. */
function startFromCmd(tokens: readonly Token[], scope: Scope): void {
  const rest = tokens.slice(tokens[0]?.source.startsWith('"') ? 1 : 0)
  const start = rest.findIndex((token) => !token.source.startsWith('/'))
  const waits = rest.slice(0, start).some((token) => token.source.toLowerCase() === '/wait')
  if (start >= 0) invoke(expandArguments(rest.slice(start), scope).flat(), subshell(scope, { detached: !waits }))
}

/** PowerShell takes backslashes as separators on every system. */
function forShell(word: Word, scope: Scope): Word {
  const isPortable = !isWindowsPath(scope.cwd) && /^[\w.-]+(?:\\[\w.*-]+)+$/.test(word.text.slice(0, 1024))
  return isPortable && word.known ? literal(word.text.replaceAll('\\', '/')) : word
}
