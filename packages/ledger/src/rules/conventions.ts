// What the names of files and commands usually mean.
import { fileName } from '@agent-sync/contract'
import { names } from '../shell/arguments.ts'
import { checkKindOf } from '../shell/checks.ts'
import type { Run } from '../shell/effects.ts'
import { groupFlags, plainWords } from '../signature.ts'

const PROSE = /\.(?:md|markdown|rst|adoc|txt)$|[\\/](?:readme|license|changelog|notice|todo)$/i
const BUILD_TEXT = /(?:requirements|constraints|cmakelists)[^\\/]{0,40}$/i
const LOG =
  /\.(?:log|out|err|pid|tmp|pyc)$|[\\/](?:[\w.-]{0,40}[._-])?(?:log|out|output|stdout|stderr)(?:\.txt)?$|^\/tmp\/[^/]+\.\w+$/i
const BUILT =
  /[\\/](?:build|dist|target|coverage|\.next|\.cache|\.venv|\.\w+_cache)(?:[\\/]\*+)?$|[\\/](?:node_modules|__pycache__)(?:[\\/]|$)/

const KILLERS = names('kill pkill killall taskkill stop-process fuser kill-port')
const CHORES = names('git gh tmux screen open xdg-open code agent-sync')
const SERVERS = names(`
  serve server runserver uvicorn gunicorn http.server http-server nodemon flask streamlit jupyter tensorboard storybook`)
/** Tasks and subcommands. As a script's own argument, these words may mean anything. */
const SERVICE_TASKS = names('dev start watch preview up')
const SCRIPT = /\.(?:py|[cm]?js|ts|sh|rb|ps1)$/
const PACKAGE_MANAGERS = names('npm pnpm yarn bun pip pip3 uv poetry conda cargo go bundle apt apt-get brew')
const INSTALLS = names('install ci add remove uninstall update upgrade sync get')
const GIT_UPDATES = names('checkout switch pull merge rebase cherry-pick revert reset restore stash apply am clean')
const FIXES = names('--fix --write fmt format black isort gofmt rustfmt oxfmt lint:fix codegen generate')

export function isProse(path: string): boolean {
  return PROSE.test(path) && !BUILD_TEXT.test(path)
}

/** Logs and build products, which the next run makes again. Asked only of what a shell wrote. */
export function isDisposable(path: string): boolean {
  return LOG.test(path) || BUILT.test(path)
}

/** What two agents may well both do. */
export function isHousekeeping(run: Run): boolean {
  const [program = '', action] = plainWords(run.words)
  return endsProcess(run) || (CHORES.has(program) && !(program === 'git' && action === 'clone'))
}

export function endsProcess(run: Run): boolean {
  return KILLERS.has(plainWords(run.words)[0] ?? '')
}

/** It runs until stopped, so an earlier run has no result to reuse. A flag's value never makes it one. */
export function isService(run: Run): boolean {
  const { operands, flags } = groupFlags(plainWords(run.words))
  const has = (pattern: RegExp) => flags.some(([flag, value]) => pattern.test(flag!) && value !== 'false')
  if (has(/^--(?:watch|watchAll|reload)$/) || operands.some((word) => word.endsWith(':watch'))) return true
  if (operands[0] === 'tsc') return has(/^-w$/)
  if (checkKindOf(run.words)) return false
  if (operands.length === 1 && operands[0] === 'vite') return true
  const script = operands.findIndex((word) => SCRIPT.test(word))
  return operands.some((word, at) => {
    const name = fileName(word.replace(/(?<=\w\w):.*/s, '')).replace(SCRIPT, '')
    if (script >= 0 && at > script) return at === script + 1 && SERVERS.has(word)
    return SERVERS.has(name) || SERVICE_TASKS.has(name)
  })
}

/** A run whose results rest on the files that it names. Servers reload them, and a check is simply run again. */
export function isExperiment(run: Run): boolean {
  return !isService(run) && !isHousekeeping(run) && !changesProject(run) && !checkKindOf(run.words)
}

/** It changes files that its arguments do not name: an install, a pull, a formatter. */
export function changesProject(run: Run): boolean {
  const words = plainWords(run.words)
  const [program = '', action = '', next = ''] = words
  if (program === 'git') return GIT_UPDATES.has(action)
  if (PACKAGE_MANAGERS.has(program) && INSTALLS.has(action === 'pip' ? next : action)) return true
  return words.some((word) => FIXES.has(word))
}
