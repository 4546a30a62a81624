import { runInThisContext } from 'node:vm'
import { codeOf, type Draft } from '@agent-sync/contract'
import type { HookAnswer, HookEvent, Machine } from '@agent-sync/contract/host'
import { HOOK_SOURCE } from '@agent-sync/contract/internal'
import {
  type Caller,
  catchUpQuickly,
  gate,
  openSync,
  record,
  resetDigest,
  type Sync,
  takeDigest,
} from '@agent-sync/core'
import { ADAPTERS } from '@agent-sync/participants'
import { rememberCaller } from './callers.ts'

/** Reading stops this long before the deadline, which leaves time to judge by what has been read. */
const JUDGING_MS = 300
/** A wait for a lock or for git ends at the deadline with its own reason, so the watchdog comes a little later. */
const OVERTIME_MS = 50
const LOCK_WAIT_MS = 300
const WARNINGS_PREFERENCE = 'warnings'
const MAX_HELD_WARNINGS = 3

/** Catches up, then gates the call that is about to run or gives the digest. */
export async function respond(
  participant: string,
  event: HookEvent,
  { machine, deadline }: { machine: Machine; deadline: number },
): Promise<HookAnswer> {
  const sync = await openSync({ adapters: ADAPTERS, machine, waitMs: LOCK_WAIT_MS, isHurried: true })
  try {
    if (sync.unwritable) throw sync.unwritable
    const { sessionId, parentSessionId, cwd, transcriptPath } = event
    const caller: Caller = { participant, sessionId, parentSessionId, cwd }
    if (!sync.settings.participants.includes(participant)) return {}
    if (event.moment === 'before-call' && !event.call) {
      rememberCaller(sync, participant, event)
      return {}
    }
    if (!sync.settings.watch) return {}

    await catchUpQuickly(sync, { deadline: deadline - JUDGING_MS, paths: transcriptPath ? [transcriptPath] : [] })
    if (event.moment === 'before-call') return limited(deadline, () => judge(sync, caller, event, deadline))
    return limited(deadline, () => sync.bus.write(() => inform(sync, caller, event), deadline))
  } finally {
    sync.close()
  }
}

/** A timer cannot end work that never yields, and V8's watchdog can. Closing the store then undoes an open write. */
function limited(deadline: number, work: () => HookAnswer): HookAnswer {
  const timeout = Math.max(JUDGING_MS, deadline - Date.now()) + OVERTIME_MS
  Object.assign(globalThis, { agentSyncWork: work })
  try {
    return runInThisContext('agentSyncWork()', { timeout }) as HookAnswer
  } catch (error) {
    if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error
    throw new Error('It had no answer by its deadline. The machine was busy, or the call was very large.', {
      cause: error,
    })
  }
}

function judge(sync: Sync, caller: Caller, { call, callId, takesContext }: HookEvent, deadline: number): HookAnswer {
  if (call?.kind !== 'edit' && call?.kind !== 'command') return {}
  // Without the call's id, a record of its start could never merge with the transcript's.
  const intent = { ...call, key: callId ?? 'unnamed', ts: sync.now() }
  const verdict = gate(sync, caller, intent, { deadline, record: callId !== undefined })
  if (verdict.action === 'pass') return {}
  if (verdict.action === 'stop') return { stop: verdict.message }
  if (takesContext) return { context: verdict.message }
  sync.bus.write(() => holdWarnings(sync, caller, [...heldWarnings(sync, caller), verdict.message]), deadline)
  return {}
}

function inform(sync: Sync, caller: Caller, event: HookEvent): HookAnswer {
  const ended = endOf(event, sync.now())
  if (ended) record(sync, caller, [ended], { sourceId: HOOK_SOURCE })
  if (event.moment === 'restart') resetDigest(sync, caller)
  if (!event.takesContext) return {}

  const warnings = heldWarnings(sync, caller)
  if (warnings.length > 0) holdWarnings(sync, caller, [])
  const digest = takeDigest(sync, caller, { atPrompt: !event.moment.startsWith('after-') })
  return { context: [...warnings, digest].filter(Boolean).join('\n') }
}

/** A transcript is written a moment later, and for some sessions never. */
function endOf({ moment, call, callId: key }: HookEvent, ts: number): Draft | undefined {
  if (!call || !key) return undefined
  if (call.kind === 'command') return call.background ? undefined : { ...call, key, ts, endedAt: ts, status: 'done' }
  if (call.kind !== 'edit' && call.kind !== 'read') return undefined
  return { ...call, key, ts, endedAt: ts, status: moment === 'after-failure' ? 'failed' : 'done' }
}

/** Warnings wait here where nothing said before a call reaches the model. */
function heldWarnings({ bus }: Sync, { participant, sessionId = '' }: Caller): string[] {
  const session = bus.sessions.find({ participant, sessionId })
  return (session && bus.sessions.preference<string[]>(session, WARNINGS_PREFERENCE)) ?? []
}

function holdWarnings({ bus }: Sync, { participant, sessionId = '' }: Caller, warnings: string[]): void {
  const session = bus.sessions.ensure({ participant, sessionId })
  bus.sessions.setPreference(session, WARNINGS_PREFERENCE, warnings.slice(-MAX_HELD_WARNINGS))
}
