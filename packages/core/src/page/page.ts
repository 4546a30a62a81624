import { isAbsolute } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { codeOf, messageOf, SyncError } from '@agent-sync/contract'
import { hashText } from '@agent-sync/contract/parser'
import * as z from 'zod'
import type { Check } from '../doctor/check.ts'
import { catchUpQuickly } from '../ingest/catch-up.ts'
import { USER } from '../model/caller.ts'
import type { Sync } from '../model/sync.ts'
import { readViewer } from '../model/viewer.ts'
import type { Asker } from './asker.ts'
import { type EndpointName, ENDPOINTS } from './endpoints.ts'
import { type Snapshot, snapshot, View } from './snapshot.ts'

export interface PageOptions {
  /** Asked at each request, so that a store which would not open is tried again. */
  open: () => Promise<Sync>
  /** The program whose chats the page lies beside. */
  host?: string
  /** Health checks that core cannot make. */
  checks?: (sync: Sync) => Check[]
}

export interface Fault {
  code: string
  message: string
}

export type Reply<Value = unknown> = { value: Value } | { fault: Fault }
export type Update = Reply<Snapshot> & { revision: string }

export interface Page {
  /** Takes `{ scope: { cwd, chat? }, endpoint, args }` as it came from a browser. Never rejects. */
  ask(request: unknown): Promise<Reply>
  /**
   * Takes `{ scope, view?, revision? }`, and gives the project whenever it differs from the last revision, until the
   * signal aborts, and in any case every ten seconds. A fault is an update too, and the next one follows when it has passed.
   */
  subscribe(request: unknown, signal: AbortSignal): AsyncGenerator<Update>
}

const Scope = z.object({
  cwd: z.string().max(4096).refine(isAbsolute, 'Give an absolute path'),
  chat: z.string().min(1).max(200).optional(),
})
export type Scope = z.output<typeof Scope>

const Question = z.object({
  scope: Scope,
  endpoint: z.enum(Object.keys(ENDPOINTS) as EndpointName[]),
  args: z.unknown().default({}),
})
const Subscription = z.object({ scope: Scope, view: View.default({}), revision: z.string().max(200).default('') })

/** Whether any process has stored something is two rows to read. */
const TICK_MS = 100
const FAULT_TICK_MS = 1000
/** Claims expire and processes die with no event to say so. */
const STALE_MS = 3000
/** The page has no clock of its own, and takes a longer silence for a lost connection. */
const HEARTBEAT_MS = 10_000
const CATCH_UP_MS = 100
/** However busy the agents are, drawing them takes no more than this share of a core. */
const MAX_LOAD = 0.4
/** Longer than any one write takes. */
const LOCK_WAIT_MS = 500

/** All that a screen can read and do. A mount only carries requests in and answers out. */
export function openPage({ open, host, checks }: PageOptions): Page {
  /** Not every action moves the store's sequence number. */
  let actions = 0
  let restUntil = 0
  let checked: { at: number; trouble?: Fault | undefined } = { at: 0 }

  function askerOf(sync: Sync, { cwd, chat: sessionId }: Scope): Asker {
    const chat = host && sessionId && { participant: host, sessionId, cwd, startMode: sync.settings.defaultMode }
    return {
      sync,
      person: readViewer(sync, { participant: USER, cwd }),
      chat: chat ? readViewer(sync, chat) : undefined,
      checks: () => checks?.(sync) ?? [],
    }
  }

  async function check(sync: Sync): Promise<void> {
    const trouble = troubleOf(sync)
    if (!trouble) await catchUpQuickly(sync, { deadline: Date.now() + CATCH_UP_MS })
    checked = { at: Date.now(), trouble }
  }

  const stampOf = ({ bus: { meta } }: Sync) =>
    [meta.head(), meta.visibility(), actions, checked.trouble?.code, Math.floor(Date.now() / STALE_MS)].join()

  return {
    ask: (request) =>
      replyOf(async () => {
        const { scope, endpoint, args } = Question.parse(request)
        const { run, isAction } = ENDPOINTS[endpoint]
        const value = await run(askerOf(await open(), scope), args as never)
        if (isAction) [actions, restUntil] = [actions + 1, 0]
        return value ?? null
      }),

    async *subscribe(request, signal) {
      const { data, error } = Subscription.safeParse(request)
      let [stamp = '', content = ''] = data?.revision.split('/') ?? []

      async function look(): Promise<Snapshot | undefined> {
        if (error) throw error
        const sync = await open()
        // New lines are the background's to follow, so the first picture waits for no file and no lock.
        if (stamp && Math.abs(Date.now() - checked.at) >= STALE_MS) await check(sync)
        if (stampOf(sync) === stamp) return undefined
        stamp = stampOf(sync)
        return snapshot(askerOf(sync, data.scope), data.view, checked.trouble)
      }

      while (!signal.aborted) {
        const startedAt = performance.now()
        // Neither a first look nor the result of an action waits.
        const reply = stamp && startedAt < restUntil ? { value: undefined } : await replyOf(look)
        if ('fault' in reply) stamp = ''
        if ('fault' in reply || reply.value) {
          restUntil = startedAt + Math.min((performance.now() - startedAt) / MAX_LOAD, STALE_MS)
          const last = content
          content = hashText(JSON.stringify([reply, Math.floor(Date.now() / HEARTBEAT_MS)], withoutClock))
          if (content !== last) yield { ...(reply as Reply<Snapshot>), revision: `${stamp}/${content}` }
        }
        await setTimeout('fault' in reply ? FAULT_TICK_MS : TICK_MS, undefined, { signal }).catch(() => 'aborted')
      }
    },
  }
}

/** The passing of time is no news. */
function withoutClock(this: { isOpen?: true }, name: string, value: unknown): unknown {
  return name === 'now' || (name === 'endTs' && this.isOpen) ? undefined : value
}

/** Why nothing new can be stored or done, though all can be read. */
function troubleOf(sync: Sync): Fault | undefined {
  if (sync.unwritable) return toFault(sync.unwritable)
  try {
    return sync.bus.write(() => undefined, Date.now() + LOCK_WAIT_MS)
  } catch (error) {
    return toFault(error)
  }
}

async function replyOf<Value>(work: () => Promise<Value>): Promise<Reply<Value>> {
  try {
    return { value: await work() }
  } catch (error) {
    return { fault: toFault(error) }
  }
}

function toFault(cause: unknown): Fault {
  const error = cause instanceof z.ZodError ? new SyncError('bad-argument', z.prettifyError(cause)) : cause
  return { code: codeOf(error) ?? 'failure', message: messageOf(error) }
}
