import type { Draft } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'
import type { CallDraft } from '@agent-sync/contract/parser'
import type { Caller } from '@agent-sync/core'
import type { Digest, DigestCursor, Verdict } from '@agent-sync/core/internal'
import type { LiveDetail } from '@agent-sync/core/session'
import type { Diagnosis } from './diagnosis.ts'
import { type Answer, Thread, UNLOADED, within } from './thread.ts'
import { createTicket, takeTicket, type Wait } from './ticket.ts'
import type { Service } from './worker/service.ts'

const DEFAULT_WAIT_MS = 250
const HOLD_MS = 1000
const LOOK_MS = 1000
/** Only the first step waits for the store to open: a one-step run has no later chance of its digest. */
const OPENING_MS = 2000
const SETTLING_MS = 1000
const LOCK_WAIT_MS = { quick: 200, slow: 3000 }
const TICK_MS = 60_000
/** DSH allows five seconds for unloading. */
const CLOSING_MS = { start: 1500, work: 3000 }

/**
 * The store, as DSH's main thread sees it. One worker records, gates and digests. Another follows the files and
 * answers queries, so neither history nor a deep read can hold up a step. A third takes the looks, which wait for git.
 */
export class Store {
  readonly #quick: Thread
  readonly #slow: Thread
  readonly #looks: Thread
  readonly #diagnosis: Diagnosis
  readonly #waitMs: number
  #opening: Promise<unknown> | undefined
  #starting: Promise<void> | undefined
  #timer: NodeJS.Timeout | undefined
  #isRunning = false
  #runs = 0

  constructor(machine: Machine, config: unknown, diagnosis: Diagnosis) {
    this.#diagnosis = diagnosis
    this.#waitMs = Number(machine.env.AGENT_SYNC_WAIT_MS) || DEFAULT_WAIT_MS
    this.#quick = new Thread({ machine, config, waitMs: LOCK_WAIT_MS.quick }, this.#fault)
    this.#slow = new Thread({ machine, config, waitMs: LOCK_WAIT_MS.slow }, this.#fault)
    this.#looks = new Thread({ machine, config, waitMs: LOOK_MS }, this.#fault)
  }

  /** Starts now. Each minute it then sends a heartbeat and restarts whatever has failed. */
  start(): void {
    const tick = () => void (this.#starting ??= this.#start().finally(() => (this.#starting = undefined)))
    this.#diagnosis.enter('starting')
    this.#timer = setInterval(tick, TICK_MS)
    tick()
  }

  record(caller: Caller, drafts: Draft[], details: LiveDetail[] = []): void {
    this.#quick.call('record', caller, drafts, details).then(
      (isShared) => drafts.length > 0 && this.#diagnosis.countStored(isShared),
      (error: unknown) => this.#fault('record', error),
    )
  }

  /** With no cursor, the session's digests start afresh. */
  moveDigest(caller: Caller, cursor: DigestCursor | undefined): void {
    this.#quick.call('moveDigest', caller, cursor).catch((error: unknown) => this.#fault('digest', error))
  }

  /** Records the start of a call that passes. If this rejects, let the call run. */
  async gate(caller: Caller, call: Draft & CallDraft): Promise<Verdict> {
    const ask = (wait: Wait) => this.#quick.call('gate', caller, call, wait)
    return (await this.#inTime('gate', 'a call ran unchecked', ask)) ?? { action: 'pass' }
  }

  /** Around a call that may write. Gives what the chat is to be told with its result, and never rejects. */
  async look(moment: 'before' | 'after', caller: Caller, call: Draft & CallDraft): Promise<string | undefined> {
    const ask = (wait: Wait) => this.#looks.call('look', moment, caller, call, wait)
    return this.#inTime('look', "a call's changes may have no author", ask, LOOK_MS).catch((error: unknown) =>
      this.#fault('look', error),
    )
  }

  async digest(caller: Caller, atPrompt: boolean): Promise<Digest> {
    if (this.#opening) await within(Math.max(OPENING_MS, this.#waitMs), this.#opening)
    this.#opening = undefined
    const ask = (wait: Wait) => this.#quick.call('digest', caller, atPrompt, wait)
    return (await this.#inTime('digest', 'it waits for the next step', ask)) ?? {}
  }

  /** The sentence that holds the chat for one more step, if a note is unread. */
  async finishing(caller: Caller): Promise<string | undefined> {
    const ask = (wait: Wait) => this.#quick.call('finishing', caller, wait)
    return (await this.#inTime('hold', 'a note may wait for the next turn', ask, HOLD_MS)) || undefined
  }

  async run(name: string, caller: Caller, args: unknown, signal: AbortSignal): Answer<'run'> {
    await this.#flush()
    signal.throwIfAborted()
    const id = ++this.#runs
    const cancel = () => void this.#slow.call('cancel', id).catch((error: unknown) => this.#fault(name, error))
    signal.addEventListener('abort', cancel)
    try {
      return await this.#slow.call('run', { id, name, args }, caller, { selflog: this.#diagnosis.selflog() })
    } finally {
      signal.removeEventListener('abort', cancel)
    }
  }

  /** Any other request to the slow worker, which sees all that DSH has done so far. */
  async ask<Method extends keyof Service>(method: Method, ...args: Parameters<Service[Method]>): Answer<Method> {
    await this.#flush()
    return this.#slow.call(method, ...args)
  }

  async close(): Promise<void> {
    clearInterval(this.#timer)
    await within(CLOSING_MS.start, this.#starting)
    await Promise.all([this.#quick, this.#slow, this.#looks].map((thread) => thread.close(CLOSING_MS.work)))
  }

  async #start(): Promise<void> {
    const opened = this.#quick.call('open')
    if (!this.#isRunning) this.#opening = Promise.allSettled([opened])
    let stage = 'store'
    try {
      await opened
      this.#diagnosis.reach(stage)
      stage = 'follower'
      await Promise.all([this.#slow.call('follow'), this.#looks.call('open')])
      this.#diagnosis.reach(stage)
      if (!this.#isRunning) this.#diagnosis.enter('running')
      this.#isRunning = true
    } catch (error) {
      if (error === UNLOADED) return
      this.#fault(stage, error)
      if (!this.#isRunning) this.#diagnosis.enter('failed')
    }
  }

  /** Queries still answer from a store that cannot be written. */
  async #flush(): Promise<void> {
    await this.#starting
    await this.#quick.call('flush').catch((error: unknown) => this.#fault('record', error))
  }

  /** Undefined if the answer is late, which the worker then knows. */
  async #inTime<Value>(
    where: string,
    consequence: string,
    ask: (wait: Wait) => Promise<Value>,
    leastMs = 0,
  ): Promise<Value | undefined> {
    const waitMs = Math.max(leastMs, this.#waitMs)
    const ticket = createTicket()
    const answer = ask({ deadline: Date.now() + waitMs, ticket })
    const onTime = await within(waitMs, answer)
    if (onTime !== undefined) return onTime
    // With the ticket gone, the worker has settled on an answer and is only storing it.
    const settled = takeTicket(ticket) ? undefined : await within(SETTLING_MS, answer)
    if (settled !== undefined) return settled

    answer.catch((error: unknown) => this.#fault(where, error))
    this.#diagnosis.delay(where, `The ${where} had no answer in ${waitMs} ms, so ${consequence}.`)
    return undefined
  }

  readonly #fault = (where: string, error: unknown): undefined => {
    if (error !== UNLOADED) this.#diagnosis.fault(where, error)
  }
}
