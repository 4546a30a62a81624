import type { Draft } from '@agent-sync/contract'
import { type GateOptions, judgeCall } from '../coordinate/gate.ts'
import type { Caller } from '../model/caller.ts'
import type { Sync } from '../model/sync.ts'
import { readViewer } from '../model/viewer.ts'
import { type Verdict, verdictOn } from '../text/verdict.ts'

/** Judges a call that is about to run, and records it. Catch up first. If this throws, let the call pass. */
export function gate(sync: Sync, caller: Caller, call: Draft, options: GateOptions = {}): Verdict {
  const findings = judgeCall(sync, caller, call, options)
  return findings.length === 0 ? { action: 'pass' } : verdictOn(sync, readViewer(sync, caller), call, findings)
}
