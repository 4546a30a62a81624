import { type Draft, type Envelope, seal } from '@agent-sync/contract'
import { LIVE_SOURCE } from '@agent-sync/contract/internal'
import { type Caller, identify } from '../model/caller.ts'
import { assertWritable, type Sync } from '../model/sync.ts'
import { toEntries } from './entries.ts'
import { sessionOf } from './register.ts'
import { settleScripts } from './scripts.ts'

export interface RecordOptions {
  /** `HOOK_SOURCE` for what a transcript will tell again, and better. */
  sourceId?: string
  /** Unix milliseconds. It bounds the wait for the lock. */
  deadline?: number
}

/** Puts a session's own work on the bus, as far as its mode allows. Says whether the session is shared. */
export function record(sync: Sync, caller: Caller, drafts: readonly Draft[], options: RecordOptions = {}): boolean {
  assertWritable(sync)
  const envelopes = drafts.map((draft) => sealAs(sync, caller, draft, options.sourceId))
  const entries = toEntries(sync, envelopes)
  return sync.bus.write(() => {
    const { id } = sessionOf(sync, caller)
    sync.bus.append(entries)
    settleScripts(sync, envelopes)
    return !sync.bus.sessions.get(id).hidden
  }, options.deadline)
}

export function sealAs(sync: Sync, caller: Caller, draft: Draft, sourceId = LIVE_SOURCE): Envelope {
  return seal(draft, { ...identify(sync, caller), sourceId, cwd: caller.cwd })
}

/** A key for an event that has no record to take one from. */
export function newKey(sync: Sync, kind: string): string {
  return `${kind}:${sync.now().toString(36)}:${Math.random().toString(36).slice(2, 10)}`
}
