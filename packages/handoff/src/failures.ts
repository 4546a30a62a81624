import { lastTime } from '@agent-sync/contract'
import { analyseCommand, type CommandEffects, footprintOf } from '@agent-sync/ledger'
import type { Unfinished } from './brief.ts'
import { type Execution, hasFailed } from './commands.ts'

const SEARCH = /^\s*(?:[ef]?grep|rg|findstr)\s/

/**
 * The failed commands that no later run has settled, the latest first. A later run of the same
 * programs counts however it is spelled: it either passed, or is the failure that stands.
 */
export function standingFailures(executions: readonly Execution[], lastEditAt = -Infinity): Unfinished[] {
  const outcomes = lastOutcomes(executions)
  const oldestFailure = outcomes.findLastIndex(isRealFailure)
  const settled = new Set<string>()
  const rerun = new Set<string>()
  const failures: Unfinished[] = []

  for (const execution of outcomes.slice(0, oldestFailure + 1)) {
    const { envelope, command, effects } = execution
    const signatures = effects.runs.length > 0 ? footprintOf(envelope).runs : []
    const areAllIn = (set: Set<string>) => signatures.length > 0 && signatures.every((signature) => set.has(signature))
    const failed = isRealFailure(execution)
    if (failed && !areAllIn(settled)) {
      failures.push({
        kind: 'failed-command',
        command,
        cwd: envelope.cwd,
        exitCode: envelope.exitCode ?? null,
        at: lastTime(envelope),
        output: envelope.output ?? '',
        editedSince: lastEditAt > envelope.ts,
        rerunUnclear: areAllIn(rerun),
      })
    }
    if (signatures.length === 0) continue
    // When several programs fail together, which of them did is unknown.
    const settles = failed ? signatures.length === 1 : !hidesExitCode(execution)
    for (const signature of signatures) {
      if (settles) settled.add(signature)
      else if (!failed) rerun.add(signature)
    }
  }
  return failures
}

/** Each distinct command's last run with a known outcome, the latest first. Looking at something cannot fail. */
function lastOutcomes(executions: readonly Execution[]): Execution[] {
  const latest = new Map<CommandEffects, Execution>()
  for (const execution of executions.toReversed()) {
    const { envelope, effects } = execution
    const hasOutcome = envelope.exitCode !== undefined || envelope.status === 'failed'
    if (hasOutcome && !effects.looksOnly && !latest.has(effects)) latest.set(effects, execution)
  }
  return [...latest.values()]
}

/** `npm test | grep FAIL` exits with 1 when there is nothing to find. */
function isRealFailure({ envelope, command }: Execution): boolean {
  return hasFailed(envelope) && !(envelope.exitCode === 1 && SEARCH.test(lastStage(command) ?? ''))
}

/** `npm test | tail` and `npm test &` exit with 0 whatever the tests did. */
function hidesExitCode({ envelope, command, effects }: Execution): boolean {
  if (effects.runs.some(({ detached }) => detached)) return true
  const stage = lastStage(command)
  return stage !== undefined && !command.includes('pipefail') && analyseCommand(stage, envelope).runs.length === 0
}

/** The part that gives a pipeline or a list its exit code. Undefined when there is only one part. */
function lastStage(command: string): string | undefined {
  const stages = command
    .replace(/"[^"]*"|'[^']*'/g, '_')
    .trim()
    .split(/[|;\n]/)
  return stages.length > 1 ? stages.at(-1) : undefined
}
