// A session's looks. A fault in one is noted for `doctor`, and costs the host nothing.
import type { StoredEvent } from '@agent-sync/bus'
import type { CallDraft } from '@agent-sync/contract/parser'
import { traitsOf } from '@agent-sync/ledger/shell'
import { lookAfter, lookAfterTurn, lookBefore, type LookBounds } from '../ingest/looks/calls.ts'
import { type Call, rootOf, unnamedId } from '../ingest/looks/windows.ts'
import { sealAs } from '../ingest/record.ts'
import { sessionOf } from '../ingest/register.ts'
import { type Caller, identify } from '../model/caller.ts'
import { recordFault } from '../model/faults.ts'
import type { Sync } from '../model/sync.ts'
import { tellLosses } from '../text/losses.ts'

/** A call as its host describes it. Without an id, a record of it could never merge with the transcript's. */
export interface HostCall {
  /** Absent for our own tools and for bookkeeping. */
  call?: CallDraft | undefined
  callId?: string | undefined
}

export interface Looks {
  /** For a call that is about to run. One that only reads gets no look. */
  before(call: HostCall): void
  after(call: HostCall): void
  /** Closes the windows that the session's last turn left open. */
  afterTurn(): void
}

/** For a host that sets no deadline. */
const LOOK_MS = 2000
/** The share of the time that is left for telling of losses, and for the news. */
const TELLING_SHARE = 0.15

function mayWrite(call: CallDraft | undefined, cwd: string): boolean {
  return call?.kind === 'edit' || (call?.kind === 'command' && traitsOf({ ...call, cwd: call.cwd ?? cwd }).mayWrite)
}

/** `deadline` is when the host stops waiting, in Unix milliseconds. */
export function looksOf(sync: Sync, caller: Caller, deadline = Infinity): Looks {
  function run(look: (bounds: LookBounds) => StoredEvent[]): void {
    try {
      if (!sync.settings.watch) return
      const leftMs = deadline < Infinity ? deadline - Date.now() : LOOK_MS
      const [lookUntil, tellUntil] = [Date.now() + leftMs * (1 - TELLING_SHARE), Date.now() + leftMs]
      const folder = sync.bus.sessions.find(identify(sync, caller))?.cwd || caller.cwd
      tellLosses(sync, look({ folder, deadline: lookUntil }), tellUntil)
    } catch (error) {
      recordFault(sync.folder, caller.participant, 'look', error)
    }
  }

  function around({ call, callId }: HostCall, look: typeof lookBefore): void {
    if (!call || !mayWrite(call, caller.cwd)) return
    run((bounds) => {
      sessionOf(sync, caller)
      const sealed = sealAs(sync, caller, { ...call, key: callId ?? 'unnamed', ts: sync.now() }) as Call
      return look(sync, callId === undefined ? { ...sealed, id: unnamedId(sealed) } : sealed, bounds)
    })
  }

  return {
    before: (call) => around(call, lookBefore),
    after: (call) => around(call, lookAfter),
    afterTurn: () =>
      run((bounds) => {
        const root = rootOf(sync, caller.cwd, bounds.folder)
        return root ? lookAfterTurn(sync, identify(sync, caller), root, bounds.deadline) : []
      }),
  }
}
