// Programs that start another command.
import { readArguments } from './arguments.ts'
import { shellOptions } from './builtins.ts'
import { noEffects } from './effects.ts'
import { named, type Call, type Program } from './program.ts'
import { type Dialect, folderChange, joinWords, literal, setVariable, subshell, unknown } from './scope.ts'

const RUNNER_VALUES =
  '-n -p --name --prefix --python --with --extra --group --package --project --env-file --directory --cwd'

export const WRAPPERS: Record<string, Program> = {
  // `nohup` alone stays in the foreground; it is the `&` after it that detaches.
  ...named('nohup exec builtin call caffeinate unbuffer winpty', wrapper('')),
  ...named('npx bunx uvx', wrapper('-p --package --from --with --python')),
  ...named('nice ionice stdbuf time', wrapper('-n -c -i -o -e -f')),
  ...named('sudo doas', wrapper('-u -g --user')),
  ...named('timeout gtimeout', wrapper('-s -k --signal --kill-after', 1)),
  ...named('taskset flock', wrapper('-w', 1)),
  ...named('env cross-env', env),
  ...named('uv poetry pipenv pdm hatch conda mamba micromamba', runner('run')),
  bundle: runner('exec'),
  ...named('npm pnpm yarn', inFolder(['-C', '--dir', '--prefix', '--cwd'], runner('exec', 'dlx'))),
  make: inFolder(['-C', '--directory'], ({ run }) => run()),
  command: (call) => (/^-[vV]$/.test(call.args[0]?.text ?? '') ? undefined : wrapper('')(call)),
  setsid: ({ args, scope, invoke }) => {
    const given = readArguments(args, '', true)
    invoke(given.operands, { detached: scope.detached || !given.has('-w', '--wait') })
  },
  sbatch: ({ scope, run }) => {
    run()
    Object.assign(scope.effects.runs.at(-1)!, { detached: true, isQueued: true })
  },
  ssh,
  xargs: ({ args, input, invoke }) => {
    const given = readArguments(args, '-I -n -P -d -L -a', true)
    const slot = given.value('-I')?.text
    if (input?.known && !given.has('-a', '-d') && given.operands.length > 0) {
      const items = input.text.split(/\s+/).filter(Boolean)
      if (!slot) return invoke([...given.operands, ...items.map(literal)])
      if (items.length === 1)
        return invoke(given.operands.map((word) => ({ ...word, text: word.text.replaceAll(slot, () => items[0]!) })))
    }
    const words = given.operands.map((word) => (slot && word.text.includes(slot) ? unknown(word.text) : word))
    if (words.length > 0) invoke(slot ? words : [...words, unknown('…')])
  },
  screen: ({ args, invoke, run }) => {
    const words = args.filter((word) => word.text !== '-L')
    const given = readArguments(words, '-S -c -t', true)
    if (given.has('-d') && given.has('-m')) invoke(given.operands, { detached: true })
    else run()
  },
  tmux,
  ...named('bash sh zsh dash ksh', posixShell),
  eval: ({ args, scope }) => {
    if (args.every((word) => word.known)) scope.interpret(joinWords(args, ' ').text, 'bash', subshell(scope))
    else scope.effects.looksOnly = false
  },
  ...named('powershell pwsh', (call) => windowsShell(call, 'powershell', /^-c(?:ommand)?$/i)),
  cmd: (call) => windowsShell(call, 'cmd', /^\/+[ck]$/i),
}

/** A wrapper with its own flags, then `skip` operands, then the command. */
function wrapper(valued: string, skip = 0): Program {
  return ({ args, invoke }) => invoke(readArguments(args, valued, true).operands.slice(skip))
}

/** A tool that is a wrapper under some subcommands, as in `uv run`. */
function runner(...subcommands: string[]): Program {
  return ({ args, scope, invoke, run }) => {
    if (!subcommands.includes(args[0]?.text ?? '')) return run()
    const given = readArguments(args.slice(1), RUNNER_VALUES, true)
    if (given.operands.length === 0) return run()
    const isScript = given.operands[0]!.text.endsWith('.py')
    const python = given.has('-m') ? ['python', '-m'] : isScript ? ['python'] : []
    invoke([...python.map(literal), ...given.operands], folderChange(scope, given.value('--directory', '--cwd')))
  }
}

/** Makes `make -C x` the same as `cd x && make`. */
function inFolder(flags: string[], program: Program): Program {
  return (call) => {
    const [flag, folder, ...rest] = call.args
    if (!flags.includes(flag?.text ?? '')) return program(call)
    call.invoke([call.program, ...rest], folderChange(call.scope, folder))
  }
}

function env({ args, scope, invoke }: Call): void {
  const given = readArguments(args, '-u -C --unset --chdir', true)
  const own = subshell(scope, folderChange(scope, given.value('-C', '--chdir')))
  const start = given.operands.findIndex((word) => !/^\w+=/.test(word.text))
  if (start < 0) return
  for (const word of given.operands.slice(0, start)) {
    const equals = word.text.indexOf('=')
    setVariable(own, word.text.slice(0, equals), { ...word, text: word.text.slice(equals + 1) }, true)
  }
  invoke(given.operands.slice(start), own)
}

function posixShell({ args, scope, input, invoke, run }: Call): void {
  const given = readArguments(args, '-o -O', true)
  const [first] = given.operands
  if (given.has('-n')) return
  const own = subshell(scope, { errexit: false, pipefail: false, ...shellOptions(args) })
  if (given.has('-c')) return scope.interpret(first?.text ?? '', 'bash', own, input)
  if (first) return invoke([{ ...first, text: asScript(first.text) }, ...given.operands.slice(1)])
  if (input?.known) scope.interpret(input.text, 'bash', own)
  else run()
}

/** `bash test` starts the file `./test`, not the program of that name. */
function asScript(path: string): string {
  return /[\\/]/.test(path) ? path : `./${path}`
}

function windowsShell({ args, scope, invoke, run }: Call, dialect: Dialect, commandFlag: RegExp): void {
  const flag = args.findIndex((word) => commandFlag.test(word.text) || /^-f(?:ile)?$/i.test(word.text))
  const rest = args.slice(flag + 1)
  if (!rest[0] || (flag < 0 && /^[-/]/.test(rest[0].text))) return run()
  if (/^-f/i.test(args[flag]?.text ?? '')) return invoke(rest)
  const quoted = rest.map(({ text }) => (rest.length > 1 && text.includes(' ') ? `"${text}"` : text))
  scope.interpret(quoted.join(' '), dialect, subshell(scope))
}

/** What it does on the other machine is no effect here, but tells whether it only looks. */
function ssh({ args, scope, run }: Call): void {
  const [, ...words] = readArguments(args, '-p -i -l -o -F -J -L -R -D', true).operands
  const effects = noEffects(words.length > 0)
  scope.interpret(joinWords(words, ' ').text, 'bash', { ...subshell(scope), cwd: '', effects })
  if (!effects.looksOnly) run()
}

function tmux({ args, scope, invoke, run }: Call): void {
  const action = args[0]?.text ?? ''
  const given = readArguments(args.slice(1), '-s -n -t -c -e -x -y', true)
  const types = /^send(?:-keys)?$/.test(action)
  const words = types ? given.operands.filter((word) => !/^(?:Enter|C-\w)$/.test(word.text)) : given.operands
  if (!(types || /^(?:new|new-session|new-window|split-window)$/.test(action)) || words.length === 0) return run()
  const changes = { ...folderChange(scope, given.value('-c')), detached: true }
  if (words.length > 1) invoke(words, changes)
  else scope.interpret(words[0]!.text, 'bash', subshell(scope, changes))
}
