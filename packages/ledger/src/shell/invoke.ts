import { REDACTED } from '@agent-sync/contract/internal'
import { hashText } from '@agent-sync/contract/parser'
import { isInstalled, names, programName } from './arguments.ts'
import { BUILTINS } from './builtins.ts'
import type { Run } from './effects.ts'
import { FILE_PROGRAMS } from './file-programs.ts'
import { FORMATTERS } from './formatters.ts'
import { git } from './git.ts'
import { isReadOnly, READERS } from './read-only.ts'
import type { Program } from './program.ts'
import { type Input, recordStep, type Scope, spend, subshell, type Word } from './scope.ts'
import { WRAPPERS } from './wrappers.ts'

const PROGRAMS = new Map<string, Program>(
  Object.entries({ ...BUILTINS, ...READERS, ...FILE_PROGRAMS, ...FORMATTERS, ...WRAPPERS, git }),
)

/** These change how or where a program runs, not what it works out. */
const INCIDENTAL_VARIABLES = names(`
  CI TERM NO_COLOR FORCE_COLOR LANG LC_ALL PATH PAGER GIT_PAGER PYTHONUNBUFFERED PYTHONUTF8 PYTHONIOENCODING
  PYTHONDONTWRITEBYTECODE OMP_NUM_THREADS RUST_BACKTRACE`)

/** Records what one simple command does. */
export function invoke(words: readonly Word[], scope: Scope, input?: Input): void {
  const [program, ...args] = words
  if (!program) return
  const { steps } = scope.effects
  const step = recordStep(scope, words, input)
  const position = steps.length - 1
  spend(scope, words.length * 4 + (input?.text.length ?? 0))

  const name = programName(program.text)
  const run = () => void (step.run = recordRun(words, scope, input))
  // `./test` and `scripts/install` are the project's own, whatever their names.
  if (!isInstalled(program.text)) return run()
  if (isReadOnly(name, args)) return
  const known = PROGRAMS.get(name)
  if (!known) return run()
  known({
    program,
    args,
    scope,
    input,
    run,
    invoke: (inner, changes) => invoke(inner, subshell(scope, changes), input),
  })
  // A wrapper's step is replaced by the steps that it starts.
  if (steps.length > position + 1) steps.splice(position, 1)
}

function recordRun(words: readonly Word[], scope: Scope, input: Input): Run {
  const { cwd, detached, effects } = scope
  const settings = [...scope.exported]
    .filter((name) => !INCIDENTAL_VARIABLES.has(name.toUpperCase()))
    .map((name) => `${name.toUpperCase()}=${scope.variables.get(name)?.text}`)
    .sort()
  const given = [...settings, ...(input ? [input.text.trim()] : [])].join('\0')
  spend(scope, given.length)
  effects.looksOnly = false
  const run: Run = { cwd, words: words.map((word) => word.text), detached, ...(given && { input: hashText(given) }) }
  if ([given, ...run.words].some((text) => text.includes(REDACTED))) run.isRedacted = true
  effects.runs.push(run)
  return run
}
