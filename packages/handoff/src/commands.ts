import type { Envelope, EnvelopeOf } from '@agent-sync/contract'
import {
  analyseCommand,
  type CommandEffects,
  type CommandResult,
  type CommandTraits,
  resultOf,
  traitsOf,
} from '@agent-sync/ledger/shell'
import type { KeyCommand } from './brief.ts'

/** One start of a command. Starts of the same text in the same folder share their `effects` object. */
export interface Execution extends CommandResult {
  envelope: EnvelopeOf<'command'>
  command: string
  effects: CommandEffects
}

const MAX_KEY_COMMANDS = 15

/** A shell parse is costly. Before this many distinct commands from the end, only those that may matter get one. */
const RECENT_COMMANDS = 500
const MAY_WRITE_OR_DETACH =
  />(?![&\s]*(?:\d\b|\/dev\/null|\$null))|(?<![&>])&(?![&>])|\s-(?:[a-z]*i\b|-in-place)|\b(?:rm|mv|cp|tee|del|(?:apply_?)?patch|apply|nohup|setsid|\w+-(?:Item|File|Process)|(?:Set|Add)-Content)\b/i
const UNPARSED: CommandEffects = { reads: [], writes: [], discards: [], runs: [], looksOnly: true }

/** The commands that ran, in start order. */
export function executionsOf(envelopes: readonly Envelope[]): Execution[] {
  const known = new Map<string, CommandEffects>()
  const executions: Execution[] = []
  const failed = new Set(
    envelopes.map((envelope) => envelope.kind === 'command' && envelope.exitCode && envelope.command),
  )
  for (const envelope of envelopes.toReversed()) {
    if (envelope.kind !== 'command' || envelope.command === undefined || envelope.status === 'denied') continue
    const { command } = envelope
    const key = `${envelope.shell}\0${envelope.cwd}\0${command}`
    const isJudged = known.size < RECENT_COMMANDS || known.has(key) || failed.has(command)
    if (!known.has(key) && (isJudged || envelope.status === 'running' || MAY_WRITE_OR_DETACH.test(command)))
      known.set(key, analyseCommand(command, envelope))
    const result: CommandResult = isJudged ? resultOf({ ...envelope, command }) : { checks: [], outcome: 'unknown' }
    executions.push({ envelope, command, effects: known.get(key) ?? UNPARSED, ...result })
  }
  return executions.reverse()
}

/** The line of an output that names a new commit or pull request. */
export function madeIn(output: string): string | undefined {
  return /^\[[^\]\n]{1,200} [a-f\d]{7,40}\] .*|^https:\S+\/pull\/\d+$/m.exec(output)?.[0]
}

/** The latest of each check and of each other command that did something, in the order of their last runs. */
export function keyCommandsOf(executions: readonly Execution[]): KeyCommand[] {
  const latest = new Map<unknown, KeyCommand>()
  const counts = { check: 0, branch: 0, git: 0, other: 0 }
  for (const execution of executions.toReversed()) {
    const { envelope, command, effects, checks, outcome, exitCode = null } = execution
    if (effects.looksOnly || effects === UNPARSED) continue
    const key = checks.length > 0 ? checks.map((check) => check.key).join('\0') : effects
    if (!latest.has(key)) {
      if (latest.size === MAX_KEY_COMMANDS) continue
      const kind = kindOf(execution)
      if (++counts[kind] > MAX_KEY_COMMANDS / 3) continue
      const made = kind !== 'check' && kind !== 'other' && madeIn(envelope.output ?? '')
      latest.set(key, {
        kind,
        command,
        cwd: envelope.cwd,
        outcome,
        exitCode,
        runs: 0,
        failures: 0,
        ...(made && { made }),
      })
    }
    const summary = latest.get(key)!
    summary.runs++
    if (outcome === 'failed') summary.failures++
  }
  return [...latest.values()].reverse()
}

function kindOf(execution: Execution): KeyCommand['kind'] {
  if (execution.checks.length > 0) return 'check'
  const { git, steps } = gitTraitsOf(execution)
  const has = (start: RegExp) => steps.some((words) => start.test(words.join(' ')))
  if (git.some(({ action }) => action === 'switch') || has(/^git (?:worktree add|branch -m)/)) return 'branch'
  return git.some(({ action }) => action !== 'stage') || has(/^(?:git push|gh pr (?:create|merge))/) ? 'git' : 'other'
}

/** The branch that a command switched to in `cwd`. Some programs record only the one that they began on. */
export function branchAfter(execution: Execution, cwd: string): string | undefined {
  if (execution.outcome !== 'passed' || execution.envelope.cwd !== cwd) return undefined
  const { git, steps } = gitTraitsOf(execution)
  if (!git.some(({ action }) => action === 'switch') || steps.some(([program]) => program === 'cd')) return undefined
  return steps
    .map(
      (words) =>
        /^git (?:(?:checkout|switch) -[bBcC]|switch|checkout(?= \S+$)) (\w[\w./-]*)(?: |$)/.exec(words.join(' '))?.[1],
    )
    .findLast(Boolean)
}

function gitTraitsOf({ envelope, command }: Execution): Pick<CommandTraits, 'git' | 'steps'> {
  return /\b(?:git|gh)\b/.test(command) ? traitsOf({ ...envelope, command }) : { git: [], steps: [] }
}
