// Commands that act on the shell itself or on other processes.
import { HOUR_MS, MINUTE_MS } from '@agent-sync/contract/internal'
import { readArguments } from './arguments.ts'
import { named, type Call, type Program } from './program.ts'
import { changeFolder, expandHome, literal, type Scope, type Word } from './scope.ts'

const UNIT_MS: Record<string, number> = { m: MINUTE_MS, h: HOUR_MS }

export const BUILTINS: Record<string, Program> = {
  cd: ({ args, scope }) => {
    const folder = readArguments(args).operands[0] ?? expandHome(scope, literal('~'))
    const previous = scope.variables.get('OLDPWD')
    scope.variables.set('OLDPWD', { text: scope.cwd, known: scope.cwd !== '' })
    changeFolder(scope, folder.text === '-' ? previous : folder)
  },
  pushd: ({ args, scope }) => {
    scope.folderStack.push(scope.cwd)
    changeFolder(scope, args[0])
  },
  popd: ({ scope }) => {
    scope.cwd = scope.folderStack.pop() ?? ''
  },
  ...named('source .', ({ args, run }) => {
    if (!/activate|env|rc$|profile|conda\.sh|nvm\.sh/i.test(args[0]?.text ?? '')) run()
  }),
  set: ({ args, scope }) => void Object.assign(scope, shellOptions(args)),
  sleep: ({ args, scope }) => {
    const time = args[0]?.text ?? ''
    scope.effects.sleptMs += (Number.parseFloat(time) || 0) * (UNIT_MS[time.slice(-1)] ?? 1000)
  },
  wait: ({ scope }) => endJobs(scope),
  trap: ({ args, scope }) => {
    if (/\bkill\b/.test(args[0]?.text ?? '')) endJobs(scope)
  },
  kill: ({ args, scope, run }) => {
    if (args[0]?.text === '-0' || args[0]?.text === '-l') return
    if (args.some((word) => !word.known || word.text.startsWith('%'))) endJobs(scope)
    run()
  },
  ...named('pkill killall', (call) => killByName(call, call.args.at(-1)?.text)),
  taskkill: (call) => {
    const flag = call.args.findIndex((word) => /^\/+im$/i.test(word.text))
    killByName(call, flag < 0 ? undefined : call.args[flag + 1]?.text.replace(/\.exe$/i, ''))
  },
}

/** What the flags of `set`, or of a shell, say of `-e` and `-o pipefail`. */
export function shellOptions(args: readonly Word[]): Partial<Pick<Scope, 'errexit' | 'pipefail'>> {
  const options: ReturnType<typeof shellOptions> = {}
  args.forEach(({ text }, at) => {
    if (/^[-+][a-z]*e[a-z]*$/.test(text)) options.errexit = text.startsWith('-')
    if (text === 'errexit' || text === 'pipefail') options[text] = args[at - 1]?.text.startsWith('-') === true
  })
  return options
}

function endJobs(scope: Scope): void {
  for (const job of scope.jobs.splice(0)) job.detached = false
}

function killByName({ scope, run }: Call, pattern: string | undefined): void {
  if (pattern) {
    scope.effects.kills.push(pattern)
    for (const job of scope.jobs.slice(-8)) if (isKilledBy(pattern, job.words)) job.detached = false
  }
  run()
}

/** Compares the pattern's plain pieces: somebody else's text is never run as a regular expression. */
export function isKilledBy(pattern: string, words: readonly string[]): boolean {
  const line = words.join(' ').slice(0, 1000)
  return pattern
    .slice(0, 200)
    .replace(/[\\[\]^$()]/g, '')
    .split('|')
    .some((choice) => choice.length > 1 && choice.split(/\.[*+]/).every((piece) => line.includes(piece)))
}
