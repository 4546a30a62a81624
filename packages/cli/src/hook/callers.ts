// Some programs tell an MCP server the call's id but not its session. The hook sees both, just before the call.
import type { HookEvent, HostSession } from '@agent-sync/contract/host'
import type { Sync } from '@agent-sync/core'

const MAX_CALLS = 32

type Calls = [callId: string, session: HostSession][]

const metaName = (participant: string) => `callers:${participant}`

export function rememberCaller(
  { bus }: Sync,
  participant: string,
  { callId, sessionId, parentSessionId }: HookEvent,
): void {
  if (!callId) return
  bus.write(() => {
    const calls = bus.meta.get<Calls>(metaName(participant)) ?? []
    bus.meta.set(metaName(participant), [...calls, [callId, { sessionId, parentSessionId }]].slice(-MAX_CALLS))
  })
}

export function recallCaller({ bus }: Sync, participant: string, callId: string | undefined): HostSession | undefined {
  return new Map(bus.meta.get<Calls>(metaName(participant))).get(callId ?? '')
}
