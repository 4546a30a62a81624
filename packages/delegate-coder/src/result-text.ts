// An outcome as the lead reads it.
import { oneLine } from '@agent-sync/contract'
import { explain } from '@agent-sync/workspace'
import {
  mayHideRun,
  passed,
  type Bounded,
  type CommandResult,
  type Denial,
  type FileReport,
  type FileSummary,
  type Outcome,
  type Work,
} from './outcome.ts'
import { quote, tail } from './text.ts'

const MAX_VALUE_CHARS = 2000
const MAX_OUTPUT_CHARS = 2000
const MAX_PASSING_OUTPUT_CHARS = 1000
const DENIED_BY = { scope: 'outside the scope', sandbox: 'sandbox', git: 'the coder may only read git' }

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
    changed: mayHideRun(outcome) ? 'not known' : 'none',
    ...(work && { ...fileFields(work), ...findings(work) }),
    tokens: `${input} in, ${cached} cached, ${output} out`,
    time: `${(outcome.durationMs / 1000).toFixed(1)} s`,
    cause: outcome.cause,
    choices: outcome.choices,
    next: outcome.next,
  }
  const result = acceptance?.result
  const printed = result && 'output' in result && result.output
  const limit = passed(result) ? MAX_PASSING_OUTPUT_CHARS : MAX_OUTPUT_CHARS
  return [
    header(fields),
    printed && `Acceptance output:\n${quote(tail(printed, limit))}`,
    work && diffSection(work.id, work),
    work?.report && `The coder's report (its own words, not checked):\n${quote(work.report)}`,
  ]
    .filter(Boolean)
    .join('\n\n')
}

/** For a run whose call never got a result. `unchecked` names what may be missing from `files`. */
export function interruptedText(id: string, files: FileReport, unchecked?: string): string {
  const next = 'Nothing was verified. Tell the user. Finish the work, or take it back with undo_delegation.'
  const opening = `DSH ended during delegation ${id}. This is what the coder had changed by then.`
  return [`${opening}\n${header({ ...fileFields(files), unchecked, next })}`, diffSection(id, files)]
    .filter(Boolean)
    .join('\n\n')
}

/** A `key: value` line for each field that has a value. */
export function header(fields: Record<string, string | undefined>): string {
  const lines = Object.entries(fields).flatMap(([key, value]) =>
    value ? `${key}: ${oneLine(value, MAX_VALUE_CHARS)}` : [],
  )
  return lines.join('\n')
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
  return `${call} (${DENIED_BY[by]})`
}

function describeAcceptance(acceptance: Outcome['acceptance']): string {
  if (!acceptance) return 'none given, so nothing was verified'
  const { command, result, repairs } = acceptance
  const verdict = !result || result.kind === 'not-run' ? '' : passed(result) ? 'passed, ' : 'failed, '
  const detail = result ? describeResult(result) : 'not run'
  return `${oneLine(command, 300)} (${verdict}${detail}${repairs > 0 ? `, repairs: ${repairs}` : ''})`
}

function fileFields({ changed, checks, outside, byAcceptance, later, notKept, ended }: FileReport) {
  const withHint = (names: string, hint: string) => names && `${names} (${hint})`
  return {
    changed: listFiles(changed) || 'none',
    check_changed: listFiles(checks, ({ kind, group }) =>
      group === 'earlier' ? `${kind} by an earlier delegation` : kind,
    ),
    outside_scope: withHint(listFiles(outside), "changed while the coder's shell was in use"),
    changed_by_acceptance: listFiles(byAcceptance),
    changed_since: withHint(listFiles(later), 'written after DSH had ended, so perhaps not by the coder'),
    cannot_undo: listFiles(notKept, (file) => explain(file.notKept ?? 'off')),
    processes_ended: ended && list(ended),
  }
}

function findings({ denied, unchecked }: Work) {
  return {
    denied: list({ ...denied, items: denied.items.map(describeDenial) }),
    unchecked: unchecked.items.length > 0 ? `could not check all of ${list(unchecked)}` : '',
  }
}

function diffSection(id: string | undefined, { diff }: FileReport): string | undefined {
  if (!diff) return undefined
  const { text, rest } = diff
  const more = rest && `[Cut, and ${rest.files} files are not shown. Every name and the whole diff: read ${rest.path}]`
  return [`Diff of delegation ${id}, riskiest files first:`, text && quote(text), more].filter(Boolean).join('\n')
}

function listFiles(files: Bounded<FileSummary> | undefined, note = ({ kind }: FileSummary): string => kind): string {
  return files ? list({ ...files, items: files.items.map((file) => `${file.path} (${note(file)})`) }) : ''
}

/** Drops items rather than characters, so the count of the rest is always true and never cut off. */
export function list({ items, omitted }: Bounded<string>): string {
  const shown = items.map((item) => oneLine(item, 300))
  while (shown.join(', ').length > MAX_VALUE_CHARS - 200) shown.pop()
  const rest = omitted + items.length - shown.length
  return shown.join(', ') + (rest > 0 ? ` and ${rest} more` : '')
}
