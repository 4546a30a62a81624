import type { EnvelopeOf } from '@agent-sync/contract'
import { signatureOf } from '../signature.ts'
import { analysisOfCommand, type ShellCommand } from './analyse.ts'
import { names, programName } from './arguments.ts'
import { type CheckKind, checkKindOf, outcomeShownIn } from './checks.ts'
import type { Step } from './effects.ts'
import { BROKEN_PIPE, KILLED } from './exit-codes.ts'

export interface CommandResult {
  /** The tests, builds, linters and type checks in it. Two runs of one check in one folder have the same `key`. */
  checks: { kind: CheckKind; key: string }[]
  /** That of its checks or, with none, of its programs. `failed` means that at least one did. */
  outcome: 'passed' | 'failed' | 'unknown'
  /** Present only where it is theirs, and not that of a later `| tail`, `; echo` or `|| true`. */
  exitCode?: number
}

type EndedCommand = ShellCommand & Partial<Pick<EnvelopeOf<'command'>, 'status' | 'exitCode' | 'output'>>

/** These hardly ever fail, and leave the end of the output as it was. */
const HARMLESS = names('cd pushd popd set source . echo printf true : exit sleep pwd mkdir cat tail tee tee-object')

/** How a command went, by its exit code where that is the program's own, and else by what a check printed. */
export function resultOf(command: EndedCommand): CommandResult {
  const { steps } = analysisOfCommand(command)
  const runs = steps.filter((step) => step.run)
  const checking = runs.flatMap((step) => {
    const kind = checkKindOf(step.words)
    return kind ? [{ step, kind, key: signatureOf(step.run!, {}) ?? step.words.join(' ') }] : []
  })
  const checks = checking.map(({ kind, key }) => ({ kind, key }))
  const { status = 'done', exitCode, output = '' } = command
  if (status === 'running' || status === 'denied') return { checks, outcome: 'unknown' }

  const subjects = checks.length > 0 ? checking.map(({ step }) => step) : runs.length > 0 ? runs : steps
  const others = steps.filter((step) => !subjects.includes(step) && !HARMLESS.has(programName(step.words[0]!)))
  const shown = checks.length > 0 ? outcomeShownIn(output) : undefined
  const isCutShort = status === 'failed' || KILLED.has(exitCode) || exitCode === BROKEN_PIPE
  if (exitCode !== undefined && isExitCodeOwn(exitCode, subjects, others)) {
    const outcome = exitCode === 0 ? 'passed' : isCutShort && shown !== 'failed' ? 'unknown' : 'failed'
    return { checks, outcome, exitCode }
  }
  if (shown === 'failed') return { checks, outcome: 'failed' }
  // A printed success counts only for a single check, and not through `head` or `grep`, which may drop a failure.
  const isWhole = !isCutShort && !exitCode && subjects.length === 1 && !others.some((step) => step.isFed)
  return { checks, outcome: shown === 'passed' && isWhole && !subjects[0]!.run?.detached ? 'passed' : 'unknown' }
}

/** Whether the exit code is the subjects': 0 if none of them could fail unseen, another if no other step could set it. */
function isExitCodeOwn(exitCode: number, subjects: readonly Step[], others: readonly Step[]): boolean {
  const setsExitCode = (step: Step) => !step.isMasked && !step.run?.detached
  if (exitCode === 0) return subjects.every(setsExitCode)
  return (subjects.length === 0 || subjects.some(setsExitCode)) && !others.some(setsExitCode)
}
