import { MAX_TEXT_CHARS, usualHome } from '@agent-sync/contract/parser'
import { walkBash } from './bash.ts'
import { type Analysis, type CommandEffects, noEffects } from './effects.ts'
import { walkPowerShell } from './powershell.ts'
import { type Dialect, type Input, type Scope, spend } from './scope.ts'

export interface CommandOptions {
  cwd: string
  /** Absent for a POSIX shell. */
  shell?: 'powershell' | undefined
  /** What `~` means. By default, the usual home folder that `cwd` lies in, if any. */
  home?: string | undefined
}

/** A command with its folder and shell, as in a command envelope. */
export interface ShellCommand extends CommandOptions {
  command?: string | undefined
}

const BUDGET_CHARS = 1_000_000
const MEMO_ENTRIES = 512
const MEMO_CHARS = 500_000

const memo = new Map<string, Analysis>()
let memoChars = 0

/** Never throws. A command that cannot be understood has no effects, and is not `looksOnly`. */
export function analyseCommand(command: string, options: CommandOptions): CommandEffects {
  const { reads, writes, discards, runs, looksOnly } = analyse(command, options)
  return {
    reads: [...reads],
    writes: [...writes],
    discards: [...discards],
    runs: runs.map((run) => ({ ...run, words: [...run.words] })),
    looksOnly,
  }
}

export function analysisOfCommand(command: ShellCommand): Analysis {
  return command.command === undefined ? noEffects(false) : analyse(command.command, command)
}

/** The result is shared between callers, who must not change it. */
export function analyse(command: string, options: CommandOptions): Analysis {
  const key = `${options.shell}\0${options.cwd}\0${options.home}\0${command}`
  let analysis = memo.get(key)
  if (!analysis) {
    for (const oldest of memo.keys()) {
      if (memo.size < MEMO_ENTRIES && memoChars < MEMO_CHARS) break
      memo.delete(oldest)
      memoChars -= oldest.length
    }
    memo.set(key, (analysis = analyseAfresh(command, options)))
    memoChars += key.length
  }
  return analysis
}

function analyseAfresh(command: string, { cwd, shell, home }: CommandOptions): Analysis {
  if (command.length > MAX_TEXT_CHARS) return noEffects(false)
  const effects = noEffects(true)
  try {
    interpret(command, shell ?? 'bash', {
      cwd,
      home: home ?? usualHome(cwd),
      folderStack: [],
      variables: new Map(),
      exported: new Set(),
      detached: false,
      jobs: [],
      errexit: false,
      pipefail: false,
      depth: 0,
      effects,
      budget: { chars: BUDGET_CHARS },
      interpret,
    })
  } catch {
    // Too long or too deep to follow, so it passes like anything else that is not understood.
    return noEffects(false)
  }
  effects.reads = effects.shown.map(({ path }) => path)
  for (const list of ['reads', 'writes', 'discards'] as const) effects[list] = [...new Set(effects[list])]
  return effects
}

function interpret(script: string, dialect: Dialect, scope: Scope, input?: Input): void {
  spend(scope, script.length)
  if (dialect === 'bash') walkBash(script, scope, input)
  else walkPowerShell(script, dialect, scope)
}
