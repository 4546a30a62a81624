// How DSH's main thread and a worker call each other.
import type { MessagePort, Worker } from 'node:worker_threads'
import { asObject, codeOf, messageOf } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'
import { createBirpc } from 'birpc'

export interface WorkerSettings {
  machine: Machine
  /** The row's config, not yet checked. */
  config: unknown
  /** How long to wait for the store's lock. */
  waitMs: number
}

/** What a worker can tell the main thread unasked. */
export interface Listener {
  fault(where: string, error: unknown): void
}

/** Gives the functions of the other end of the port, and lets it call `own`. */
export function connect<Remote extends object, Own extends object>(port: MessagePort | Worker, own: Own) {
  return createBirpc<Remote, Own>(own, {
    post: (message: { e?: unknown }) =>
      port.postMessage(message.e ? { ...message, e: plainError(message.e) } : message),
    on: (receive) => port.on('message', receive),
    deserialize: (message: { e?: unknown }) => (message.e ? { ...message, e: toError(message.e) } : message),
    timeout: -1,
  })
}

/** A cloned error would lose its `code`. */
export function plainError(error: unknown): object {
  return { message: messageOf(error), code: codeOf(error), stack: asObject(error).stack }
}

export function toError(plain: unknown): Error {
  return Object.assign(new Error(), plain)
}
