// What passes between DSH's main thread and our workers.
import { codeOf, messageOf } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'

export interface WorkerSettings {
  machine: Machine
  /** The row's config, not yet checked. */
  config: unknown
  /** How long to wait for the store's lock. */
  waitMs: number
}

export interface Request {
  id: number
  method: string
  args: unknown[]
}

export type Report =
  | { kind: 'value'; id: number; value: unknown }
  | { kind: 'error'; id: number; error: PackedError }
  | { kind: 'fault'; where: string; error: PackedError }

/** A cloned error would lose its `code`. */
interface PackedError {
  message: string
  code: string | undefined
  stack: string | undefined
}

export function packError(error: unknown): PackedError {
  return { message: messageOf(error), code: codeOf(error), stack: error instanceof Error ? error.stack : undefined }
}

export function unpackError(packed: PackedError): Error {
  return Object.assign(new Error(), packed)
}
