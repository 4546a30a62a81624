import type { Draft, JsonObject } from '@agent-sync/contract'
import type { CallDraft } from '@agent-sync/contract/parser'
import {
  acknowledgeDigest,
  type Caller,
  heartbeat,
  record,
  refreshInbox,
  refreshSettings,
  resetDigest,
  startBackground,
  type Sync,
  syncMode,
} from '@agent-sync/core'
import {
  type Background,
  type Digest,
  type DigestCursor,
  type ModeRequest,
  openLazily,
  type Verdict,
} from '@agent-sync/core/internal'
import {
  type AgentSession,
  type LiveDetail,
  openSession,
  recordDetails,
  type SessionOptions,
} from '@agent-sync/core/session'
import { OPERATIONS, parseHostSettings, runOperation } from '@agent-sync/core/tools'
import { ADAPTERS, PARTICIPANTS } from '@agent-sync/participants'
import { DSH } from '@agent-sync/participants/dsh'
import { PARTICIPANT } from '../host/caller.ts'
import type { WorkerSettings } from '../rpc.ts'
import { takeTicket, type Wait } from '../ticket.ts'
import { createOutbox } from './outbox.ts'
import { servePage } from './page.ts'

/** The other worker checks the files that are not live, so a step need look at only a few. */
const OTHER_FILES = 10
/** DSH is still booting when it loads the plugin. */
const BOOT_MS = 3000
const ROW = 'the config of the "agent-sync" row in cordis.patch.yml'

export type Service = ReturnType<typeof createService>

/** What the main thread can ask of a worker. A store that would not open is tried again at each request. */
export function createService(
  { machine, config, waitMs }: WorkerSettings,
  onFault: (where: string, error: unknown) => void,
) {
  const names = [...ADAPTERS, DSH].map(({ participant }) => participant)
  const store = openLazily(() => ({ ...PARTICIPANTS, machine, waitMs, host: parseHostSettings(config, ROW, names) }))
  const open = store.get
  const outbox = createOutbox(open, onFault)
  const page = servePage(open)
  /** The chats that have taken a step in this process. */
  const started = new Set<string | undefined>()
  const runs = new Map<number, AbortController>()
  let background: Background | undefined

  /** A chat at one of its steps, with all that DSH has done so far in the store. */
  async function sessionAt(
    caller: Caller,
    { deadline, ticket }: Wait,
    moment?: SessionOptions['moment'],
  ): Promise<AgentSession> {
    const sync = await outbox.flush()
    const isAwaited = () => takeTicket(ticket)
    return openSession(sync, asChat(sync, caller), {
      deadline,
      isAwaited,
      isLive: true,
      looksApart: true,
      moment,
      otherFiles: OTHER_FILES,
    })
  }

  return {
    async open(): Promise<void> {
      const sync = await open()
      if (sync.unwritable) throw sync.unwritable
      await refreshSettings(sync)
    },

    async follow(): Promise<void> {
      const sync = await open()
      background ??= startBackground(sync, { historyDelayMs: BOOT_MS, onError: onFault })
      heartbeat(sync, PARTICIPANT)
    },

    async flush(): Promise<void> {
      await outbox.flush()
    },

    /** Says whether the session shares its work. */
    record: (caller: Caller, drafts: Draft[], details: LiveDetail[] = []): Promise<boolean> =>
      outbox.add((sync) => {
        const isShared = record(sync, asChat(sync, caller), drafts)
        if (isShared) recordDetails(sync, caller, details)
        return isShared
      }),

    moveDigest: (caller: Caller, cursor: DigestCursor | undefined): Promise<void> =>
      outbox.add((sync) =>
        cursor ? acknowledgeDigest(sync, caller, cursor) : resetDigest(sync, asChat(sync, caller)),
      ),

    async gate(caller: Caller, call: Draft & CallDraft, wait: Wait): Promise<Verdict> {
      try {
        return (await sessionAt(caller, wait, 'before-call')).beforeCall({ call, callId: call.key })
      } catch (error) {
        // The call runs all the same, so the others must hear of its start.
        outbox.add((sync) => record(sync, asChat(sync, caller), [call])).catch((cause) => onFault('record', cause))
        throw error
      }
    },

    /** Gives what the chat is to be told with the call's result. */
    async look(moment: 'before' | 'after', caller: Caller, call: Draft & CallDraft, wait: Wait): Promise<string> {
      const session = await sessionAt(caller, wait)
      session.looks[moment]({ call, callId: call.key })
      return (moment === 'after' && session.warnings()) || ''
    },

    /** It is acknowledged later, through `moveDigest`, so that no step waits for that write. */
    async digest(caller: Caller, atPrompt: boolean, wait: Wait): Promise<Digest> {
      const session = await sessionAt(caller, wait, atPrompt ? 'turn-start' : undefined)
      if (!started.has(caller.sessionId)) session.start()
      started.add(caller.sessionId)
      if (atPrompt) session.prompt()
      return session.offerNews({ atPrompt })
    },

    async finishing(caller: Caller, wait: Wait): Promise<string> {
      return (await sessionAt(caller, wait)).finishing() ?? ''
    },

    async run({ id, name, args }: { id: number; name: string; args: unknown }, caller: Caller, sources: JsonObject) {
      const run = new AbortController()
      runs.set(id, run)
      try {
        const sync = await open()
        const operation = OPERATIONS.find((known) => known.name === name)!
        const context = { sync, caller: asChat(sync, caller), sources, signal: run.signal }
        const { isError, text } = await runOperation(operation, context, args)
        return { isError, text }
      } finally {
        runs.delete(id)
      }
    },

    cancel: (id: number): void => runs.get(id)?.abort(),

    askPage: page.ask,
    nextUpdate: page.next,

    async setMode(caller: Caller, request: ModeRequest) {
      const sync = await open()
      return syncMode(sync, asChat(sync, caller), request)
    },

    /** Headless DSH exits as its turn ends, long before the inbox is due. */
    async close(): Promise<void> {
      for (const run of runs.values()) run.abort()
      page.close()
      await background?.close()
      const sync = await store.ifOpen()
      try {
        if (sync && !background) refreshInbox(await outbox.flush())
      } finally {
        outbox.stop()
        sync?.close()
      }
    },
  }
}

function asChat({ settings }: Sync, caller: Caller): Caller {
  return { ...caller, startMode: settings.defaultMode }
}
