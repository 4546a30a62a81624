import { extname } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import type { BirpcReturn } from 'birpc'
import { connect, type Listener, toError, type WorkerSettings } from './rpc.ts'
import type { Service } from './worker/service.ts'

const WORKER = new URL(`worker${extname(import.meta.url)}`, import.meta.url)
/** A worker that keeps dying is not started again for every event. */
const RESTART_MS = 5000

/** What a call rejects with once its thread is closed. It is no fault. */
export const UNLOADED = new Error('agent-sync has been unloaded.')

export type Answer<Method extends keyof Service> = Promise<Awaited<ReturnType<Service[Method]>>>

/** A worker with its own connection to the store. It starts at the first call, and again after a crash. */
export class Thread {
  readonly #settings: WorkerSettings
  readonly #onFault: (where: string, error: unknown) => void
  #running: { worker: Worker; rpc: BirpcReturn<Service, Listener> } | undefined
  #down: { error: Error; until: number } | undefined

  constructor(settings: WorkerSettings, onFault: (where: string, error: unknown) => void) {
    this.#settings = settings
    this.#onFault = onFault
  }

  async call<Method extends keyof Service>(method: Method, ...args: Parameters<Service[Method]>): Answer<Method> {
    if (this.#down && Date.now() < this.#down.until) throw this.#down.error
    this.#running ??= this.#spawn()
    return this.#running.rpc.$call(method, ...args) as Answer<Method>
  }

  /** Lets the worker finish for at most `graceMs`, then ends it for good. */
  async close(graceMs: number): Promise<void> {
    const closing = this.#running && this.call('close').catch((error: unknown) => this.#onFault('close', error))
    this.#down = { error: UNLOADED, until: Infinity }
    await within(graceMs, closing)
    await this.#running?.worker.terminate()
  }

  #spawn() {
    let crash: Error | undefined
    const worker = new Worker(WORKER, { workerData: this.#settings, name: 'agent-sync' })
    const rpc = connect<Service, Listener>(worker, { fault: (where, error) => this.#onFault(where, toError(error)) })
    worker
      .on('error', (error) => this.#onFault('worker', (crash = error)))
      .on('exit', (exitCode) => {
        const error = crash ?? new Error(`The agent-sync worker ended with code ${exitCode}.`)
        if (this.#down?.error !== UNLOADED) this.#down = { error, until: Date.now() + RESTART_MS }
        this.#running = undefined
        const cause = this.#down.error
        void rpc.$rejectPendingCalls(({ reject }) => reject(cause))
      })
    return { worker, rpc }
  }
}

/** What `work` gives, or undefined if that takes longer than `ms`. Leaves no timer behind. */
export async function within<Value>(ms: number, work: Promise<Value> | undefined): Promise<Value | undefined> {
  const done = new AbortController()
  try {
    return await Promise.race([work, setTimeout(ms, undefined, { signal: done.signal })])
  } finally {
    done.abort()
  }
}
