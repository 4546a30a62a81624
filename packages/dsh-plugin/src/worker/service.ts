import type { Draft, JsonObject } from '@agent-sync/contract'
import { LIVE_SOURCE } from '@agent-sync/contract/internal'
import {
  acknowledgeDigest,
  type Background,
  type Caller,
  catchUpQuickly,
  type Digest,
  type DigestCursor,
  gate,
  heartbeat,
  type ModeRequest,
  openSync,
  peekDigest,
  record,
  refreshInbox,
  refreshSettings,
  resetDigest,
  startBackground,
  type Sync,
  syncMode,
  type Verdict,
} from '@agent-sync/core'
import { OPERATIONS, parseHostSettings, runOperation } from '@agent-sync/core/tools'
import { ADAPTERS } from '@agent-sync/participants'
import { PARTICIPANT } from '../host/caller.ts'
import type { WorkerSettings } from '../protocol.ts'
import { takeTicket, type Wait } from '../ticket.ts'
import { createLateDigests } from './late-digests.ts'
import { createOutbox } from './outbox.ts'
import { answerTab } from './tab.ts'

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
  let opening: Promise<Sync> | undefined
  let background: Background | undefined
  const outbox = createOutbox(open, onFault)
  const lateDigests = createLateDigests()

  async function connect(): Promise<Sync> {
    const participants = ADAPTERS.map(({ participant }) => participant)
    return openSync({ adapters: ADAPTERS, machine, waitMs, host: parseHostSettings(config, ROW, participants) })
  }

  function open(): Promise<Sync> {
    return (opening ??= connect().catch((error: unknown) => {
      opening = undefined
      throw error
    }))
  }

  /** The store, with DSH's own work and the live files in it. Half of the time left is kept for the answer. */
  async function caughtUp(deadline: number): Promise<Sync> {
    const sync = await outbox.flush()
    if (sync.settings.watch) await catchUpQuickly(sync, { deadline: (Date.now() + deadline) / 2, others: OTHER_FILES })
    else await refreshSettings(sync)
    return sync
  }

  return {
    async open(): Promise<void> {
      const { unwritable } = await open()
      if (unwritable) throw unwritable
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
    record: (caller: Caller, drafts: Draft[]): Promise<boolean> =>
      outbox.add((sync) => {
        record(sync, asChat(sync, caller), drafts)
        return !sync.bus.sessions.find({ ...caller, sessionId: caller.sessionId ?? '' })?.hidden
      }),

    moveDigest: (caller: Caller, cursor: DigestCursor | undefined): Promise<void> =>
      outbox.add((sync) =>
        cursor ? acknowledgeDigest(sync, caller, cursor) : resetDigest(sync, asChat(sync, caller)),
      ),

    async gate(caller: Caller, call: Draft, { deadline, ticket }: Wait): Promise<Verdict> {
      try {
        const sync = await caughtUp(deadline)
        const isAwaited = () => takeTicket(ticket)
        return gate(sync, asChat(sync, caller), call, { deadline, isAwaited, sourceId: LIVE_SOURCE })
      } catch (error) {
        // The call runs all the same, so the others must hear of its start.
        outbox.add((sync) => record(sync, asChat(sync, caller), [call])).catch((cause) => onFault('record', cause))
        throw error
      }
    },

    /** It is acknowledged later, through `moveDigest`, so that no step waits for that write. */
    async digest(caller: Caller, atPrompt: boolean, { deadline, ticket }: Wait): Promise<Digest> {
      const sync = await caughtUp(deadline)
      const chat = asChat(sync, caller)
      const digest = lateDigests.take(sync, chat) ?? peekDigest(sync, chat, { atPrompt })
      if (digest.text && !takeTicket(ticket)) lateDigests.keep(sync, chat, digest)
      return digest
    },

    async run(name: string, caller: Caller, args: unknown, sources: JsonObject) {
      const sync = await open()
      const operation = OPERATIONS.find((known) => known.name === name)!
      const { isError, text } = await runOperation(operation, { sync, caller: asChat(sync, caller), sources }, args)
      return { isError, text }
    },

    async tab(request: unknown): Promise<unknown> {
      const sync = await open()
      return answerTab(sync, request, (caller) => asChat(sync, caller))
    },

    async setMode(caller: Caller, request: ModeRequest) {
      const sync = await open()
      return syncMode(sync, asChat(sync, caller), request)
    },

    /** Headless DSH exits as its turn ends, long before the inbox is due. */
    async close(): Promise<void> {
      await background?.close()
      const sync = await opening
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
