// From the facts of a run to its status, and from the status to the lead's next step.
import type { Claim } from './claim.ts'
import type { Ending } from './host/index.ts'
import { passed, type CommandResult, type Denial, type FileReport, type Status, type Verdict } from './outcome.ts'
import { describeDenial, describeResult } from './result-text.ts'
import type { Settings } from './settings.ts'

export interface Facts {
  ending: Ending
  /** Set when we stopped the coder, or the user did. */
  stoppedBy?: 'user' | 'time' | 'steps'
  claim: Claim
  /** The latest acceptance run; absent when there is no command. */
  acceptance?: CommandResult
  files: FileReport
  /** False when only the acceptance command wrote in the scope. */
  coderWrote: boolean
  denied: readonly Denial[]
}

type Limits = Pick<Settings, 'maxSteps' | 'maxTokens' | 'timeoutMs'>

export function judge(facts: Facts, limits: Limits): Verdict {
  return { need: facts.claim.need, ...(whyUnfinished(facts, limits) ?? judgeClaim(facts)) }
}

function whyUnfinished({ ending, stoppedBy }: Facts, limits: Limits): Verdict | undefined {
  if (stoppedBy === 'user') return { status: 'CANCELLED', cause: 'the run was cancelled' }
  if (ending.kind === 'completed') return undefined
  if (stoppedBy === 'time') {
    return { status: 'TIME_LIMIT', cause: `stopped after ${limits.timeoutMs / 1000} s (setting timeoutMs)` }
  }
  if (stoppedBy === 'steps') {
    return { status: 'STEP_LIMIT', cause: `stopped after ${limits.maxSteps} steps (setting maxSteps)` }
  }
  switch (ending.kind) {
    case 'cut-off':
      return { status: 'CUT_OFF', cause: `a reply reached the limit of ${limits.maxTokens} tokens (setting maxTokens)` }
    case 'stopped':
      return { status: 'CANCELLED', cause: 'DSH or another plugin stopped the coder' }
    case 'missing-key':
      return { status: 'MISSING_KEY', cause: ending.message }
    case 'unknown-route':
      return { status: 'UNKNOWN_ROUTE', cause: ending.message }
    case 'error':
      return { status: 'MODEL_ERROR', cause: ending.message }
  }
}

function judgeClaim({ claim, acceptance, files, coderWrote, denied }: Facts): Verdict {
  if (claim.status === 'BLOCKED') {
    const refused = denied.at(-1)
    return {
      status: 'BLOCKED',
      need: claim.need ?? (refused ? `permission for ${describeDenial(refused)}` : 'not stated; see the report'),
    }
  }
  if (claim.status === 'FAILED') return { status: 'FAILED', cause: 'the coder says that it could not do the task' }
  if (acceptance?.kind === 'not-run') return { status: 'ACCEPTANCE_NOT_RUN', cause: acceptance.reason }
  if (acceptance && !passed(acceptance)) {
    return {
      status: 'ACCEPTANCE_FAILED',
      cause: `${claim.status ? 'the coder claimed success, but ' : ''}acceptance failed (${describeResult(acceptance)})`,
    }
  }
  if (!claim.status) return { status: 'NO_STATUS', cause: 'the coder ended without a STATUS line' }
  if (files.outside.items.length > 0)
    return { status: 'CHANGED_OUTSIDE_SCOPE', cause: 'files outside the scope changed during the run' }
  if (files.checks?.items.length)
    return { status: 'CHECK_CHANGED', cause: 'existing tests, or what runs them, were changed' }
  if (!coderWrote) return { status: 'NO_CHANGES', cause: 'the coder changed no file in the scope' }
  return acceptance
    ? { status: 'DONE' }
    : { status: 'UNVERIFIED', cause: 'no acceptance command, so nothing was verified' }
}

const PARTIAL =
  'Do not report success. The work may be partial: look at the changed files, then finish it yourself or delegate a smaller piece.'
const NO_FALLBACK =
  'No other model was tried. Ask the user which of the choices should code, then call set_coding_model with asDefault.'

const NEXT_STEP: Record<Status, string> = {
  DONE: 'Review the changed files before you report.',
  UNVERIFIED: 'Nothing was verified. Check the work yourself before you report success.',
  CHECK_CHANGED: 'This is no failure, but a passing check proves little now.',
  NO_CHANGES:
    'The coder changed nothing. Do not report a change. Check for yourself whether the task was already done.',
  CHANGED_OUTSIDE_SCOPE:
    'Look at each file under outside_scope before you report. Nothing was reverted. If the coder did it, name the file in the paths of undo_delegation. If it may be the work of the user or another agent, ask first.',
  ACCEPTANCE_FAILED:
    'Do not report success. Read the output, then fix it yourself or delegate again with a better brief.',
  ACCEPTANCE_NOT_RUN: 'Nothing was verified. Deal with the cause, then run the acceptance command yourself.',
  BLOCKED:
    'Do not report success and do not retry the same brief. Do the step under need yourself, or ask the user for exactly that permission.',
  FAILED: PARTIAL,
  NO_STATUS:
    'The coder did not say that it had finished. Read its report and the diff, and decide yourself whether it has.',
  CUT_OFF: PARTIAL,
  STEP_LIMIT: PARTIAL,
  TIME_LIMIT: PARTIAL,
  CANCELLED:
    'Do not report success. Changes made so far were kept; undo_delegation takes them back. Wait for the user.',
  MISSING_KEY: `${NO_FALLBACK} Or the user can add this provider's key in DSH's model settings.`,
  UNKNOWN_ROUTE: NO_FALLBACK,
  MODEL_ERROR: 'Do not report success. No other model was tried. Tell the user the cause.',
  REFUSED: 'No coder was started. Deal with the cause before you call again.',
  HOST_ERROR:
    'Do not report success. Tell the user the cause, and check the scope for partial changes, which undo_delegation takes back.',
}

const READ_CHECKS =
  'Read the diff of each file under check_changed before you report, and tell the user about it. If a test was weakened, restore it with undo_delegation.'

export function nextStep(status: Status, files?: FileReport): string {
  return files?.checks?.items.length ? `${NEXT_STEP[status]} ${READ_CHECKS}` : NEXT_STEP[status]
}
