// PowerShell's own commands, with their aliases and cmd's built-ins of the same meaning.
import { names } from './arguments.ts'
import { transfer } from './file-programs.ts'
import { invoke } from './invoke.ts'
import type { Argument } from './powershell-words.ts'
import {
  changeFolder,
  folderChange,
  type Input,
  joinWords,
  literal,
  recordReads,
  recordWrites,
  recordStep,
  type Scope,
  subshell,
  unknown,
  type Word,
} from './scope.ts'

/** The words given for a parameter, by its full name in lower case. A switch has one empty word. */
type Parameters = (name: string) => Word[]

interface Cmdlet {
  names: string
  /** Its positional parameters, in order. */
  positional: string
  /** Named parameters that `apply` asks for. */
  named?: string
  apply: (given: Parameters, scope: Scope) => void
}

const SWITCHES =
  `force recurse raw append nonewline wait nonewwindow passthru whatif verbose confirm noclobber simplematch
  casesensitive allmatches notmatch quiet list asbytestream rf`.split(/\s+/)
const SYNONYMS: Record<string, string> = { literalpath: 'path', filepath: 'path', lp: 'path', args: 'argumentlist' }
const READ_ONLY_VERB =
  /^(?:get|select|where|foreach|sort|group|measure|format|write|test|resolve|split|join|compare|convertto|convertfrom|out)-/
const READ_ONLY = names(`
  gci ls dir gi gl gps gcm gm select where ? % foreach sort group measure ft fl write cls new-object set-strictmode
  set-executionpolicy import-csv import-module add-type`)

const writes: Cmdlet['apply'] = (given, scope) =>
  recordWrites(scope, paths(given), given('append').length > 0 ? 'append' : 'replace')

const CMDLETS: Cmdlet[] = [
  {
    names: 'get-content gc cat type',
    positional: 'path',
    named: 'totalcount head first tail last',
    apply: (given, scope) => {
      const count = Number([...given('totalcount'), ...given('head'), ...given('first')][0]?.text)
      const isTail = [...given('tail'), ...given('last')].length > 0
      recordReads(scope, given('path'), count ? [[1, count]] : isTail ? [] : undefined)
    },
  },
  {
    names: 'select-string sls',
    positional: 'pattern path',
    apply: (given, scope) => recordReads(scope, given('path'), []),
  },
  { names: 'add-content ac', positional: 'path', apply: (given, scope) => recordWrites(scope, paths(given), 'append') },
  { names: 'set-content clear-content clc out-file export-csv', positional: 'path', apply: writes },
  {
    names: 'tee-object tee',
    positional: 'path',
    apply: (given, scope) => recordWrites(scope, given('path')),
  },
  {
    names: 'remove-item ri rm del erase rd rmdir',
    positional: 'path',
    named: 'include filter',
    // With a filter, the path is only where it searches.
    apply: (given, scope) =>
      recordWrites(scope, [...given('include'), ...given('filter')].length > 0 ? [unknown('')] : paths(given)),
  },
  { names: 'new-item ni', positional: 'path', named: 'name itemtype type', apply: newItem },
  { names: 'md', positional: 'path', apply: (_, scope) => invoke([literal('mkdir')], scope) },
  {
    names: 'copy-item cpi cp copy',
    positional: 'path destination',
    apply: (given, scope) => transfer(endsOf(given), scope, 'copy'),
  },
  {
    names: 'move-item mi mv move',
    positional: 'path destination',
    apply: (given, scope) => transfer(endsOf(given), scope, 'move'),
  },
  { names: 'rename-item rni ren', positional: 'path newname', apply: rename },
  {
    names: 'set-location sl cd chdir',
    positional: 'path',
    apply: (given, scope) => changeFolder(scope, given('path')[0]),
  },
  {
    names: 'push-location',
    positional: 'path',
    apply: (given, scope) => invoke([literal('pushd'), ...given('path')], scope),
  },
  { names: 'pop-location', positional: '', apply: (_, scope) => invoke([literal('popd')], scope) },
  {
    names: 'start-sleep sleep',
    positional: 'seconds',
    apply: (given, scope) => invoke([literal('sleep'), ...given('seconds')], scope),
  },
  {
    names: 'stop-process spps kill',
    positional: 'id',
    named: 'name',
    apply: (given, scope) => {
      scope.effects.kills.push(...given('name').map((word) => word.text))
      invoke([literal('Stop-Process'), ...given('id'), ...given('name')], scope)
    },
  },
  {
    names: 'start-process saps start',
    positional: 'path argumentlist',
    named: 'workingdirectory redirectstandardoutput redirectstandarderror',
    apply: startProcess,
  },
]

const BY_NAME = new Map(CMDLETS.flatMap((cmdlet) => cmdlet.names.split(' ').map((name) => [name, cmdlet] as const)))

/** False when `name` is no command of PowerShell's own that is known here. */
export function invokeCmdlet(name: string, args: readonly Argument[], scope: Scope, input: Input): boolean {
  const cmdlet = BY_NAME.get(name)
  if (!cmdlet && !READ_ONLY.has(name) && !READ_ONLY_VERB.test(name)) return false
  recordStep(scope, [literal(name), ...args.flat()], input)
  if (!cmdlet) return true
  const given = bind(cmdlet, args)
  if (given('whatif').length === 0) cmdlet.apply(given, scope)
  return true
}

/** Names may be shortened and come in any order; what is left fills the free positions. */
function bind(cmdlet: Cmdlet, args: readonly Argument[]): Parameters {
  const positions = cmdlet.positional.split(' ')
  const known = [...positions, ...SWITCHES, ...(cmdlet.named?.split(' ') ?? []), ...Object.keys(SYNONYMS)]
  const bound = new Map<string, Word[]>()
  const loose: Argument[] = []

  for (let at = 0; at < args.length; at++) {
    const arg = args[at]!
    const [, typed, attached] = /^-([a-z]+)(?::([^]*))?$/i.exec(arg[0]?.text ?? '') ?? []
    if (typed === undefined) {
      loose.push(arg)
      continue
    }
    const full = known.find((name) => name.startsWith(typed.toLowerCase())) ?? typed
    const name = Object.hasOwn(SYNONYMS, full) ? SYNONYMS[full]! : full
    if (attached) bound.set(name, [{ ...arg[0]!, text: attached }, ...arg.slice(1)])
    else bound.set(name, SWITCHES.includes(name) ? [literal('')] : (args[++at] ?? []))
  }
  for (const name of positions) if (!bound.has(name)) bound.set(name, loose.shift() ?? [])
  return (name) => bound.get(name) ?? []
}

/** Without a path, the files come down the pipeline. */
function paths(given: Parameters): Word[] {
  return given('path').length > 0 ? given('path') : [unknown('')]
}

function endsOf(given: Parameters): Word[] {
  return [literal('--'), ...paths(given), given('destination')[0] ?? literal('.')]
}

function newItem(given: Parameters, scope: Scope): void {
  scope.effects.looksOnly = false
  if (/^d/i.test([...given('itemtype'), ...given('type')][0]?.text ?? '')) return
  const [name] = given('name')
  const folder = given('path')[0] ?? literal('.')
  recordWrites(scope, name ? [joinWords([folder, name], '/')] : given('path'))
}

function rename(given: Parameters, scope: Scope): void {
  const [from] = paths(given)
  recordWrites(scope, [from, ...given('newname').map((name) => joinWords([from!, literal('..'), name], '/'))])
}

function startProcess(given: Parameters, scope: Scope): void {
  const detached = scope.detached || given('wait').length === 0
  // The arguments become one line, which the program splits again at spaces outside quotes.
  const line = joinWords(given('argumentlist'), ' ')
  const args = (line.text.match(/(?:"[^"]*"?|[^\s"])+/g) ?? []).map((text) => ({
    ...line,
    text: text.replaceAll('"', ''),
  }))
  invoke(
    [...paths(given), ...args],
    subshell(scope, { ...folderChange(scope, given('workingdirectory')[0]), detached }),
  )
  recordWrites(scope, [...given('redirectstandardoutput'), ...given('redirectstandarderror')])
}
