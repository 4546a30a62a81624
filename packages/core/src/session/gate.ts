import type { Draft } from '@agent-sync/contract'
import { type GateOptions, judgeCall } from '../coordinate/gate.ts'
import type { Caller } from '../model/caller.ts'
import type { Sync } from '../model/sync.ts'
import { readViewer } from '../model/viewer.ts'
import { toEvidence } from '../text/evidence.ts'
import { stopFor, type Verdict, warningFor } from '../text/verdict.ts'

/** Judges a call that is about to run, and records it. Catch up first. If this throws, let the call pass. */
export function gate(sync: Sync, caller: Caller, call: Draft, options: GateOptions = {}): Verdict {
  const findings = judgeCall(sync, caller, call, options)
  if (findings.length === 0) return { action: 'pass' }
  const evidence = toEvidence(sync, readViewer(sync, caller), findings)
  return sync.settings.gate === 'stop' ? stopFor(evidence) : warningFor(evidence)
}
