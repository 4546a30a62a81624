import { lastTime } from '@agent-sync/contract'
import { NOT_STARTED } from '@agent-sync/ledger/shell'
import type { Unfinished } from './brief.ts'
import type { Execution } from './commands.ts'

/**
 * The checks that still fail, the latest first. Another command's failure counts only if the work ended on it: an
 * earlier one was a typo or an abandoned attempt.
 */
export function standingFailures(executions: readonly Execution[], lastEditAt = -Infinity): Unfinished[] {
  const known: Execution[] = []
  const settled = new Set<string>()
  const rerun = new Set<string>()
  const failures: Unfinished[] = []
  let isLastWork = true

  for (const execution of executions.toReversed()) {
    const { envelope, command, effects, checks, exitCode = null } = execution
    if (effects.looksOnly || envelope.status === 'running' || NOT_STARTED.has(execution.exitCode)) continue
    const outcome = envelope.status === 'failed' ? 'failed' : execution.outcome
    const open = checks.filter(({ key }) => !settled.has(key))
    const editedSince = lastEditAt > envelope.ts
    const rerunUnclear = open.length > 0 && open.every(({ key }) => rerun.has(key))
    // After an edit, a run that shows no failure makes the result unknown.
    const isOutdated = () => (editedSince && rerunUnclear) || known.some((later) => covers(later, execution))
    if (outcome === 'failed' && (checks.length > 0 ? open.length > 0 && !isOutdated() : isLastWork)) {
      failures.push({
        kind: 'failed-command',
        command,
        cwd: envelope.cwd,
        exitCode,
        at: lastTime(envelope),
        output: envelope.output ?? '',
        editedSince,
        rerunUnclear,
      })
    }
    for (const { key } of checks) (outcome === 'unknown' ? rerun : settled).add(key)
    if (outcome !== 'unknown' && open.length > 0) known.push(execution)
    isLastWork = false
  }
  return failures
}

/** A later result for the whole suite, or for a folder or file of it, speaks for the tests within. */
function covers(later: Execution, failure: Execution): boolean {
  if (!failure.checks.every(({ kind }) => later.checks.some((check) => check.kind === kind))) return false
  const folders = new Set(later.effects.runs.map(({ cwd }) => cwd))
  const targets = targetsOf(failure)
  return (
    targets.length > 0 &&
    failure.effects.runs.every(({ cwd }) => folders.has(cwd)) &&
    targetsOf(later).every((outer) => targets.some((target) => `${target}/`.startsWith(`${outer}/`)))
  )
}

const FILTER = /^-(?:k|t|p|run|-filter|-grep|-project)$/
const PATH = /^[^-].*(?:\/|\.\w+$|::)/

/** The files, packages and tests that it names. */
function targetsOf({ effects }: Execution): string[] {
  return effects.runs
    .flatMap(({ words }) =>
      words.filter((word, index) => index > 0 && (FILTER.test(words[index - 1]!) || PATH.test(word))),
    )
    .map((word) => word.replaceAll('::', '/').replace(/^\.\/|\/?\.\.\.$|\/$/g, ''))
    .filter(Boolean)
}
