import { hears, type Session, shares } from '@agent-sync/bus'
import { type Draft, frame } from '@agent-sync/contract'
import { HOOK_SOURCE } from '@agent-sync/contract/internal'
import { type Conflict, footprintOf } from '@agent-sync/ledger'
import { type Caller, sessionOf, viewerOf } from '../caller.ts'
import { toEntries } from '../store/entries.ts'
import { sealAs } from '../store/record.ts'
import { assertWritable, type Sync } from '../sync.ts'
import { type Evidence, explain, toEvidence } from './evidence.ts'
import { type Finding, findingsFor } from './findings.ts'
import { withGit } from './git.ts'

/** `warn` lets the call run; its message is for afterwards. */
export type Verdict = { action: 'pass' } | { action: 'stop' | 'warn'; message: string }

export interface GateOptions {
  /** Unix milliseconds. It bounds the waits for the lock and for git. */
  deadline?: number
  /** By default a transcript will tell of the call, and replace this record of it. */
  sourceId?: string
  /** False for a call whose key the transcript will not share: it is judged, and its start is not recorded. */
  record?: boolean
  /** Asked once before a stop or a warning. When the host no longer waits, the call passes and uses up neither. */
  isAwaited?: () => boolean
}

/** Having been told of a peer's event in one matter does not cover another: an edit is no leave to discard it. */
const MATTERS: Record<Conflict['rule'], string> = {
  edited: 'write',
  editing: 'write',
  running: 'run',
  repeated: 'run',
  discarded: 'discard',
  staged: 'stage',
  switched: 'switch',
  'in-use': 'input',
  claimed: 'claim',
}

/**
 * Judges a call that is about to run, and records its start if it may. Both happen in one transaction, so of
 * two agents that reach for a file at once, one passes. Catch up first. If this throws, let the call pass.
 */
export function gate(sync: Sync, caller: Caller, call: Draft, options: GateOptions = {}): Verdict {
  const { deadline = Infinity, sourceId = HOOK_SOURCE, record = true, isAwaited = () => true } = options
  const { bus, settings } = sync
  assertWritable(sync)
  const intent = sealAs(sync, caller, call, sourceId)
  const entries = toEntries(sync, [intent])
  const disk = withGit(sync.disk, deadline)
  const isGated = settings.watch && settings.gate !== 'off' && (intent.kind === 'edit' || intent.kind === 'command')
  const isStopping = settings.gate === 'stop'

  function judge(): Finding[] {
    const viewer = viewerOf(sync, caller)
    return isGated && hears(viewer.mode) ? findingsFor(sync, viewer, intent, { disk }) : []
  }

  // The rules for commands may ask git. A first look does that, so that the lock is not held while git runs.
  if (isGated && footprintOf(intent, disk).runs.length > 0) judge()

  return bus.write(() => {
    const session = sessionOf(sync, caller)
    const findings = judge().filter(
      (finding) => (isStopping && finding.rule === 'claimed') || !wasTold(sync, session, finding),
    )
    const isTelling = findings.length > 0 && isAwaited()
    if (!(isTelling && isStopping)) {
      bus.stops.forgive(intent.id)
      if (record) bus.append(entries)
    }
    if (!isTelling) return { action: 'pass' }

    const viewer = viewerOf(sync, caller)
    const isShared = shares(viewer.mode) && !session.dropped && !entries[0]!.excluded
    const stop = { session: session.id, ts: sync.now(), call: isStopping ? intent.id : null }
    for (const { rule, event, subject } of findings)
      bus.stops.add({ ...stop, evidence: event.id, rule, subject: isShared ? subject : null })
    const evidence = findings.map((finding) => toEvidence(sync, viewer, finding))
    return isStopping ? stopFor(evidence) : warningFor(evidence)
  }, deadline)
}

function wasTold({ bus }: Sync, session: Session, { rule, event }: Finding): boolean {
  return bus.stops.rulesTold(session.id, event.id).some((told) => MATTERS[told as Conflict['rule']] === MATTERS[rule])
}

function stopFor(evidence: readonly Evidence[]): Verdict {
  const retry = evidence.some(({ rule }) => rule === 'claimed')
    ? 'The call is stopped for as long as the claim lives.'
    : 'If the call is still right after that, make it again: it is stopped only once.'
  const explanation = explain('This call was stopped and has not run, because of other work here', evidence)
  return { action: 'stop', message: frame(`${explanation} ${retry}`) }
}

function warningFor(evidence: readonly Evidence[]): Verdict {
  const explanation = explain(
    'This call was let through, but may have collided with other work here',
    evidence,
    'after',
  )
  return { action: 'warn', message: frame(explanation) }
}
