import { extname } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import { type Report, type Request, unpackError, type WorkerSettings } from './protocol.ts'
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
  readonly #pending = new Map<number, PromiseWithResolvers<unknown>>()
  #worker: Worker | undefined
  #down: { error: Error; until: number } | undefined
  #lastId = 0

  constructor(settings: WorkerSettings, onFault: (where: string, error: unknown) => void) {
    this.#settings = settings
    this.#onFault = onFault
  }

  async call<Method extends keyof Service>(method: Method, ...args: Parameters<Service[Method]>): Answer<Method> {
    if (this.#down && Date.now() < this.#down.until) throw this.#down.error
    this.#worker ??= this.#spawn()
    const id = ++this.#lastId
    this.#worker.postMessage({ id, method, args } satisfies Request)
    const answer = Promise.withResolvers<unknown>()
    this.#pending.set(id, answer)
    return answer.promise as Answer<Method>
  }

  /** Lets the worker finish for at most `graceMs`, then ends it for good. */
  async close(graceMs: number): Promise<void> {
    const closing = this.#worker && this.call('close').catch((error: unknown) => this.#onFault('close', error))
    this.#down = { error: UNLOADED, until: Infinity }
    await within(graceMs, closing)
    await this.#worker?.terminate()
  }

  #spawn(): Worker {
    let crash: Error | undefined
    return new Worker(WORKER, { workerData: this.#settings, name: 'agent-sync' })
      .on('message', (report: Report) => this.#receive(report))
      .on('error', (error) => this.#onFault('worker', (crash = error)))
      .on('exit', (exitCode) => {
        const error = crash ?? new Error(`The agent-sync worker ended with code ${exitCode}.`)
        if (this.#down?.error !== UNLOADED) this.#down = { error, until: Date.now() + RESTART_MS }
        this.#worker = undefined
        for (const { reject } of this.#pending.values()) reject(this.#down.error)
        this.#pending.clear()
      })
  }

  #receive(report: Report): void {
    if (report.kind === 'fault') return this.#onFault(report.where, unpackError(report.error))
    const answer = this.#pending.get(report.id)
    this.#pending.delete(report.id)
    if (report.kind === 'value') answer?.resolve(report.value)
    else answer?.reject(unpackError(report.error))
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
