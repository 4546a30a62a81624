// An outcome as the lead reads it.
import {
  passed,
  type Bounded,
  type Change,
  type CommandResult,
  type Denial,
  type Outcome,
  type Work,
} from './outcome.ts'
import { oneLine, quote, tail } from './text.ts'

const MAX_VALUE_CHARS = 2000
const MAX_OUTPUT_CHARS = 2000

/** Each value stays on its line and all other text is quoted, so nothing can pass for a line of ours. */
export function resultText(outcome: Outcome): string {
  const { work, acceptance } = outcome
  const { input, cached, output } = work?.tokens ?? { input: 0, cached: 0, output: 0 }
  const fields = {
    model: outcome.model,
    status: outcome.status,
    need: outcome.need ?? 'none',
    task: oneLine(outcome.task, 200),
    scope: outcome.scope.join(', ') || 'none',
    acceptance: describeAcceptance(acceptance),
    changed: (work && listChanges(work.changed)) || 'none',
    ...(work && findings(work)),
    tokens: `${input} in, ${cached} cached, ${output} out`,
    time: `${(outcome.durationMs / 1000).toFixed(1)} s`,
    cause: outcome.cause,
    next: outcome.next,
  }
  const header = Object.entries(fields).flatMap(([key, value]) =>
    value ? [`${key}: ${oneLine(value, MAX_VALUE_CHARS)}`] : [],
  )
  const sections = [header.join('\n')]
  const result = acceptance?.result
  if (result && 'output' in result && result.output && !passed(result)) {
    sections.push(`Acceptance output:\n${quote(tail(result.output, MAX_OUTPUT_CHARS))}`)
  }
  if (work?.report) sections.push(`The coder's report (its own words, not checked):\n${quote(work.report)}`)
  return sections.join('\n\n')
}

export function describeResult(result: CommandResult): string {
  switch (result.kind) {
    case 'exited':
      return `exit ${result.exitCode}${result.sandboxDenied ? ', the sandbox denied it a file' : ''}`
    case 'timed-out':
      return `timed out after ${result.timeoutMs / 1000} s`
    case 'killed':
      return `killed by ${result.signal}`
    case 'not-run':
      return 'no result'
  }
}

export function describeDenial({ call, by }: Denial): string {
  return `${call} (${by === 'scope' ? 'outside the scope' : 'sandbox'})`
}

function describeAcceptance(acceptance: Outcome['acceptance']): string {
  if (!acceptance) return 'none given, so nothing was verified'
  const { command, result, repairs } = acceptance
  const verdict = !result || result.kind === 'not-run' ? '' : passed(result) ? 'passed, ' : 'failed, '
  const detail = result ? describeResult(result) : 'not run'
  return `${oneLine(command, 300)} (${verdict}${detail}${repairs > 0 ? `, repairs: ${repairs}` : ''})`
}

function findings(work: Work) {
  const outside = listChanges(work.outside)
  return {
    outside_scope: outside && `${outside} (changed during the run: someone else may be editing)`,
    changed_by_acceptance: listChanges(work.byAcceptance),
    denied: list({ ...work.denied, items: work.denied.items.map(describeDenial) }),
    unchecked: work.unchecked.items.length > 0 ? `could not check all of ${list(work.unchecked)}` : '',
  }
}

function listChanges({ items, omitted }: Bounded<Change>): string {
  return list({ items: items.map(({ path, kind }) => `${path} (${kind})`), omitted })
}

/** Drops items rather than characters, so the count of the rest is always true and never cut off. */
function list({ items, omitted }: Bounded<string>): string {
  const shown = items.map((item) => oneLine(item, 300))
  while (shown.join(', ').length > MAX_VALUE_CHARS - 200) shown.pop()
  const rest = omitted + items.length - shown.length
  return shown.join(', ') + (rest > 0 ? ` and ${rest} more` : '')
}
