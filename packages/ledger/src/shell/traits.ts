import { analysisOfCommand, type ShellCommand } from './analyse.ts'
import { names, programName } from './arguments.ts'
import type { GitCall, Step } from './effects.ts'

/** What sort of command it is, before it runs. */
export interface CommandTraits {
  /** The words of each simple command, without wrappers and redirects. Empty when it cannot be parsed. */
  steps: string[][]
  /** Those in which its steps run, as far as they are known. */
  folders: string[]
  git: GitCall[]
  /** False only when every part is known to change nothing. */
  mayWrite: boolean
  /** It moves HEAD or applies a stash, so the files that it changes are not its own writing. */
  bringsInWork: boolean
  /** It leaves a process running. */
  detaches: boolean
  /** Whether its output holds the text of files: `only` when it starts no other program. */
  printsFiles: 'only' | 'also' | 'no'
}

const BRINGS_IN_WORK = names('pull merge rebase reset stash switch cherry-pick revert am bisect')
const PRINTERS = names(`
  cat tac nl less more bat head tail sed gsed awk gawk grep egrep fgrep rg ag jq diff cut sort xxd od hexdump strings
  base64 type findstr get-content gc select-string sls import-csv`)
const GIT_PRINTERS = names('show diff blame grep cat-file diff-tree')

export function traitsOf(command: ShellCommand): CommandTraits {
  const { steps, git, runs, looksOnly } = analysisOfCommand(command)
  return {
    steps: steps.map(({ words }) => [...words]),
    folders: [...new Set(steps.map(({ cwd }) => cwd))].filter(Boolean),
    git: git.map((call) => ({ ...call })),
    mayWrite: !looksOnly,
    bringsInWork: git.some(({ subcommand, action }) => action === 'switch' || BRINGS_IN_WORK.has(subcommand)),
    detaches: runs.some((run) => run.detached),
    printsFiles: !steps.some(printsFile) ? 'no' : runs.length === 0 ? 'only' : 'also',
  }
}

function printsFile({ words: [program = '', ...args], isFed, run }: Step): boolean {
  if (run) return false
  const name = programName(program)
  if (name === 'git') return GIT_PRINTERS.has(args[0] ?? '') || args.includes('-p') || args.includes('--patch')
  // A printer after a pipe shows no file, unless `xargs` passed it names, which `…` stands for.
  return PRINTERS.has(name) && (!isFed || args.at(-1) === '…')
}
