import { hears, shares } from '@agent-sync/bus'
import { type Draft, frame, HOOK_SOURCE } from '@agent-sync/contract'
import { footprintOf } from '@agent-sync/ledger'
import { type Caller, sessionOf, viewerOf } from '../caller.ts'
import { toEntries } from '../store/entries.ts'
import { sealAs } from '../store/record.ts'
import { assertWritable, type Sync } from '../sync.ts'
import { explain, toEvidence } from './evidence.ts'
import { findingsFor } from './findings.ts'
import { createCommitTest } from './git.ts'

/** `warn` lets the call run; its message is for afterwards. */
export type Verdict = { action: 'pass' } | { action: 'stop' | 'warn'; message: string }

export interface GateOptions {
  /** Unix milliseconds. It bounds the waits for the lock and for git. */
  deadline?: number
  /** By default a transcript will tell of the call, and replace this record of it. */
  sourceId?: string
}

const PASS: Verdict = { action: 'pass' }

/**
 * Judges a call that is about to run, and records its start if it may. Both happen in one transaction, so of
 * two agents that reach for a file at once, one passes. Catch up first. If this throws, let the call pass.
 */
export function gate(
  sync: Sync,
  caller: Caller,
  call: Draft,
  { deadline = Infinity, sourceId = HOOK_SOURCE }: GateOptions = {},
): Verdict {
  const { bus, settings } = sync
  assertWritable(sync)
  const intent = sealAs(sync, caller, call, sourceId)
  const entries = toEntries(sync, [intent])
  const disk = { ...sync.disk, isCommitted: createCommitTest(sync.disk, deadline) }
  const isGated = settings.watch && settings.gate !== 'off' && (intent.kind === 'edit' || intent.kind === 'command')
  // A first look asks git, so that the lock is not held while it runs.
  if (isGated && footprintOf(intent, disk).discards.length > 0)
    findingsFor(sync, viewerOf(sync, caller), intent, { disk })

  return bus.write(() => {
    const session = sessionOf(sync, caller)
    const viewer = viewerOf(sync, caller)
    const isStopping = settings.gate === 'stop'
    const findings = (isGated && hears(viewer.mode) ? findingsFor(sync, viewer, intent, { disk }) : []).filter(
      ({ rule, event }) => (rule === 'claimed' && isStopping) || !bus.stops.wasTold(session.id, event.id),
    )
    if (findings.length === 0 || !isStopping) bus.append(entries)
    if (findings.length === 0) return PASS

    const isShared = shares(viewer.mode) && !session.dropped && !entries[0]!.excluded
    for (const { rule, event, subject } of findings) {
      bus.stops.add({
        session: session.id,
        evidence: event.id,
        ts: sync.now(),
        rule,
        call: isStopping ? intent.id : null,
        subject: isShared ? subject : null,
      })
    }
    const explanation = explain(findings.map((finding) => toEvidence(sync, viewer, finding)))
    if (!isStopping)
      return { action: 'warn', message: frame(`This call may have collided with another agent's work. ${explanation}`) }
    const retry = findings.some(({ rule }) => rule === 'claimed')
      ? 'It is stopped for as long as the claim lives.'
      : 'It is stopped only once: if it is still right, make the same call again.'
    return { action: 'stop', message: frame(`This call was stopped and has not run. ${explanation} ${retry}`) }
  }, deadline)
}
