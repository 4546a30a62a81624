import { type Draft, type Envelope, seal } from '@agent-sync/contract'
import { LIVE_SOURCE } from '@agent-sync/contract/internal'
import { type Caller, identify, sessionOf } from '../caller.ts'
import { assertWritable, type Sync } from '../sync.ts'
import { toEntries } from './entries.ts'

const HEARTBEAT_MS = 5 * 60_000
const HOST_SESSION = 'host'

export interface RecordOptions {
  /** `HOOK_SOURCE` for what a transcript will tell again, and better. */
  sourceId?: string
  /** Unix milliseconds. It bounds the wait for the lock. */
  deadline?: number
}

/** Puts a session's own work on the bus, as far as its mode allows. */
export function record(sync: Sync, caller: Caller, drafts: readonly Draft[], options: RecordOptions = {}): void {
  assertWritable(sync)
  const envelopes = drafts.map((draft) => sealAs(sync, caller, draft, options.sourceId))
  const entries = toEntries(sync, envelopes)
  sync.bus.write(() => {
    sessionOf(sync, caller)
    sync.bus.append(entries)
  }, options.deadline)
}

export function sealAs(sync: Sync, caller: Caller, draft: Draft, sourceId = LIVE_SOURCE): Envelope {
  return seal(draft, { ...identify(sync, caller), sourceId, cwd: caller.cwd })
}

/** A key for an event that has no record to take one from. */
export function newKey(sync: Sync, kind: string): string {
  return `${kind}:${sync.now().toString(36)}:${Math.random().toString(36).slice(2, 10)}`
}

/** Says that a program is running, and nothing else. However often it is called, it stores one in five minutes. */
export function heartbeat(sync: Sync, participant: string): void {
  const { bus } = sync
  const ts = sync.now()
  const isDue = () => ts - (lastHeartbeat(sync, participant) ?? -Infinity) >= HEARTBEAT_MS
  if (sync.unwritable || !isDue()) return
  const envelope = seal(
    { kind: 'heartbeat', key: String(ts), ts },
    { participant, sessionId: HOST_SESSION, sourceId: LIVE_SOURCE },
  )
  bus.write(() => {
    if (isDue()) bus.append([{ envelope }])
  })
}

export function lastHeartbeat({ bus }: Sync, participant: string): number | undefined {
  const host = bus.sessions.find({ participant, sessionId: HOST_SESSION })
  return host && bus.events.search({ sessions: [host.id], kinds: ['heartbeat'], limit: 1 })[0]?.envelope.ts
}
