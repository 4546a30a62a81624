import type { Reason } from '@agent-sync/workspace'
import type { Refusal } from '../outcome.ts'
import type { UndoResult } from '../undo.ts'
import type { State } from './call.ts'

const plural = (count: number, noun: string) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`

const explanations: Partial<Record<State, string>> = {
  CHECK_CHANGED: 'Existing tests, or what runs them, were changed. Read those diffs before you trust the result.',
  CHANGED_OUTSIDE_SCOPE: "Files outside the scope changed while the coder's shell was in use. Open one to restore it.",
  CUT_OFF: 'A reply reached the limit set by maxTokens. The work may be partial.',
  STEP_LIMIT: 'The coder reached the limit set by maxSteps. The work may be partial.',
  TIME_LIMIT: 'The run reached the limit set by timeoutMs. The work may be partial.',
  INTERRUPTED: 'DSH ended during this run. Nothing was verified.',
  UNREACHABLE: 'If DSH has ended, start it again to see what was changed.',
  MISSING_KEY: "This model's provider has no key in DSH. No other model was tried.",
  UNKNOWN_ROUTE: 'This model is not set up in DSH. No other model was tried.',
}

const refusals: Record<Refusal, string> = {
  brief: "The lead's request cannot be used as it is.",
  settings: 'A setting must be fixed first.',
  subagent: 'Only the lead can delegate.',
  plan: 'This session is in plan mode.',
  busy: 'Another coder is still at work in this session.',
}

const reasons: Record<Reason, string> = {
  large: 'over 1 MB',
  binary: 'not text',
  ignored: 'ignored file',
  credential: 'may hold credentials',
  refused: 'excluded',
  outside: 'not in a project',
  link: 'symbolic link',
  special: 'not a plain file',
  budget: 'no time or room for a copy',
  off: 'no copy',
  committed: 'no copy',
  unavailable: 'could not be read',
  expired: 'its copy has expired',
  clash: 'later edits clash',
  renamed: 'it may be the new name of a file that cannot be brought back',
  redirected: 'its path leads elsewhere now',
  busy: 'it is being written',
  unwritable: 'could not be written',
}

export const en = {
  language: 'en' as 'en' | 'zh',
  explanations,
  refusals,
  reasons,
  coder: 'Coder',
  scope: 'Scope',
  acceptance: 'Acceptance',
  need: 'Needs',
  cause: 'Cause',
  denied: 'Denied',
  deniedBy: { scope: 'outside the scope', sandbox: 'by the sandbox', git: 'it may only read git' },
  ended: 'Processes ended',
  unchecked: 'Not checked',
  activity: 'Activity',
  output: 'Acceptance output',
  report: 'Report',
  result: 'Result',
  open: 'Open coder session',
  thinking: 'Thinking…',
  noCommand: 'No command, so nothing is verified',
  passed: 'Passed',
  passedAltered: 'Passed, but the check was changed',
  failed: 'Failed',
  notRun: 'Not run',
  noResult: 'No result',
  timedOut: 'timed out',
  exit: (code: number) => `exit ${code}`,
  repairs: (count: number) => plural(count, 'repair'),
  more: (count: number) => `and ${count} more`,
  steps: (count: number) => plural(count, 'step'),
  tokens: (input: string, output: string) => `${input} tokens in, ${output} out`,
  sessionTokens: (coder: string, lead: string) => `This session: coder ${coder} tokens, lead ${lead}`,
  duration: (seconds: number) => (seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`),

  files: (count: number) => `${plural(count, 'file')} changed`,
  noFiles: 'No file was changed.',
  added: 'added',
  deleted: 'deleted',
  checkFile: 'part of the check',
  groups: {
    outside: 'outside the scope',
    acceptance: 'by acceptance',
    later: 'after DSH ended',
    earlier: 'by an earlier delegation',
  },
  showMore: (count: number, left: number) => `Show ${count} more${left > count ? ` of ${left}` : ''}`,
  noDiff: 'No diff: the file was not copied, or is not text.',
  sameText: 'The text is the same. Only its permissions or encoding changed, or it is empty.',
  openFile: 'Open file',
  undo: 'Undo',
  undoHint: 'Takes back the changes in the scope. Work done since stays.',
  redo: 'Redo',
  restore: 'Restore this file',
  undone: 'undone',
  cannotUndo: (reason: string) => `cannot undo: ${reason}`,
  expired: 'Diffs and Undo are no longer kept',
  undid: (action: 'undo' | 'redo', { restored, unchanged, leftAlone, notNamed }: UndoResult) =>
    [
      `${action === 'undo' ? 'Restored' : "Put the coder's changes back in"} ${plural(restored.length + unchanged.length, 'file')}.`,
      leftAlone.length > 0 ? ` Left ${leftAlone.length} alone.` : '',
      notNamed.length > 0 ? ` Open the other ${plural(notNamed.length, 'file')} to restore one by one.` : '',
    ].join(''),

  pick: 'Choose a model',
  pickHint: 'Choose a coder from the models that have a key. The choice lasts for new sessions.',
  noKeys: "No model has a key yet. Add one in DSH's model settings.",
  lookAgain: 'Look again',
  use: 'Use as coder',
  picked: (route: string) => `${route} is the coder from now on. Ask the lead to try again.`,

  /** For sentences that the host wrote for a model. */
  translate: (text: string) => text,
}
