import { type Envelope, type EnvelopeOf, lastTime } from '@agent-sync/contract'
import { analysisOf, runsOf, type SignedRun } from '../footprint.ts'
import type { Disk } from '../disk.ts'
import { KILLED, NOT_STARTED } from '../shell/exit-codes.ts'
import { resultOf } from '../shell/result.ts'
import { pathTarget, type Target, worktreeKey } from '../targets.ts'
import { writesBy } from './writes.ts'
import { changesProject, isHousekeeping, isDisposable, isProse, isService } from './conventions.ts'
import { doubtOf, livenessOf } from './running.ts'
import type { Conflict, Context } from './situation.ts'

const WORTH_REUSING_MS = 10_000

/** The intent starts what a peer is running or has just finished. */
export function commandConflicts(context: Context): Conflict[] {
  const { intent, peers, nowMs, disk, thorough } = context
  const wanted = new Set(
    runsOf(intent, disk)
      .filter((run) => !run.isRedacted && (thorough || !isHousekeeping(run)))
      .map((run) => run.signature),
  )
  if (wanted.size === 0) return []

  const conflicts: Conflict[] = []
  // Of the results of one command, only the newest matters.
  const finished = new Set<string>()
  const commands = peers.filter((peer) => peer.kind === 'command').sort((a, b) => lastTime(b) - lastTime(a))
  for (const evidence of commands) {
    for (const run of runsOf(evidence, disk).filter(({ signature }) => wanted.has(signature))) {
      const subject = run.words.join(' ')
      const liveness = livenessOf(evidence, run, context)
      if (liveness !== 'no') {
        conflicts.push({ rule: 'running', evidence, subject, ...doubtOf(liveness, evidence, context) })
      } else if (evidence.status === 'done' && nowMs - lastTime(evidence) < context.commandWindowMs) {
        const isReusable = () =>
          !finished.has(run.signature) && hasResult(evidence, run, wanted, disk) && isCurrent(evidence, run, context)
        if (thorough || isReusable()) conflicts.push({ rule: 'repeated', evidence, subject })
        finished.add(run.signature)
      }
    }
  }
  return conflicts
}

/** It took long enough to be worth reusing, and its end says how the wanted run went. */
function hasResult(command: EnvelopeOf<'command'>, run: SignedRun, wanted: ReadonlySet<string>, disk: Disk): boolean {
  if (run.detached || isService(run) || NOT_STARTED.has(command.exitCode) || KILLED.has(command.exitCode)) return false
  // In the background, an end without an exit code is a kill.
  if (command.background && command.exitCode === undefined) return false
  // When `make && make test` fails, nothing tells which part did, or whether the second ever ran.
  const hasOtherRuns = runsOf(command, disk).some((other) => !wanted.has(other.signature) && !isHousekeeping(other))
  if (command.exitCode && hasOtherRuns) return false
  if (!command.output && resultOf(command).outcome === 'unknown') return false
  return lastTime(command) - command.ts - analysisOf(command, disk).sleptMs >= WORTH_REUSING_MS
}

/** Nothing that could alter the result has changed since the run began, or is changed by the intent first. */
function isCurrent(command: EnvelopeOf<'command'>, run: SignedRun, context: Context): boolean {
  const { intent, allEvents, nowMs, disk } = context
  const tree = worktreeKey(pathTarget(run.cwd, disk), disk)
  const isHere = (target: Target) => tree === undefined || worktreeKey(target, disk) === tree

  const changesFiles = (envelope: Envelope) =>
    writesBy(envelope, nowMs, disk).some(
      ({ target, isOutput, isDisposable }) =>
        !isDisposable && !(isOutput && envelope.id === intent.id) && !isProse(target.path) && isHere(target),
    )
  // The same install or pull as in the peer's command brings nothing new.
  const repeated = new Set(runsOf(command, disk).map(({ signature }) => signature))
  const changesMore = (envelope: Envelope) =>
    envelope.kind === 'command' &&
    envelope.status !== 'denied' &&
    runsOf(envelope, disk).some(
      (other) => changesProject(other) && !repeated.has(other.signature) && isHere(pathTarget(other.cwd, disk)),
    )

  const since = allEvents.filter((other) => other.id !== command.id && lastTime(other) > command.ts)
  if ([{ ...intent, ts: nowMs }, ...since].some((other) => changesFiles(other) || changesMore(other))) return false
  // The person's editor, and a script, leave no record.
  const saved = disk.savedSince?.(run.cwd, lastTime(command)) ?? []
  return saved.every((path) => isProse(path) || isDisposable(path))
}
