import { HOST_SESSION } from '@agent-sync/bus'
import { seal } from '@agent-sync/contract'
import { LIVE_SOURCE } from '@agent-sync/contract/internal'
import type { Sync } from '../model/sync.ts'

const HEARTBEAT_MS = 5 * 60_000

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

/** One that is dated ahead of the clock does not count. */
export function lastHeartbeat({ bus, now }: Sync, participant: string): number | undefined {
  const host = bus.sessions.find({ participant, sessionId: HOST_SESSION })
  return (
    host &&
    bus.events.search({ sessions: [host.id], kinds: ['heartbeat'], beforeTs: now() + 1, limit: 1 })[0]?.envelope.ts
  )
}
