import { asObject, frame, inert, type JsonObject, messageOf } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'
import { dataFolder, recordFault, refreshInbox, startBackground, type Sync } from '@agent-sync/core'
import { type Background, callerOfTool, openLazily } from '@agent-sync/core/internal'
import { type Operation, runOperation } from '@agent-sync/core/tools'
import { PARTICIPANTS } from '@agent-sync/participants'
import { keepHeapSmall } from '../heap.ts'
import { hostOf } from '../hosts.ts'

/** The handshake comes first. */
const BACKGROUND_DELAY_MS = 1000

export interface Service {
  /** A fault is a result, and the next call tries again. */
  call: (
    operation: Operation,
    args: unknown,
    meta: JsonObject,
    signal: AbortSignal,
  ) => Promise<{ text: string; isError: boolean }>
  close: () => Promise<void>
}

/** The store behind one MCP server. While it lives, it also indexes history and keeps the inbox fresh. */
export function createService(participant: string, machine: Machine): Service {
  const host = hostOf(participant)
  const onError = (where: string, error: unknown) =>
    recordFault(dataFolder(machine), participant, `MCP ${where}`, error)
  const calls = new Set<Promise<unknown>>()
  const store = openLazily(() => ({ ...PARTICIPANTS, machine, onLargeRead: keepHeapSmall }))
  let background: Background | undefined
  const timer = setTimeout(() => void open().catch((error) => onError('start', error)), BACKGROUND_DELAY_MS)

  async function open(): Promise<Sync> {
    const sync = await store.get()
    if (!sync.unwritable) background ??= startBackground(sync, { onError })
    return sync
  }

  async function run(operation: Operation, args: unknown, meta: JsonObject, signal: AbortSignal) {
    try {
      const sync = await open()
      const caller = await callerOfTool(sync, {
        participant,
        cwd: process.cwd(),
        ...host.readMcpCall(meta, machine.env, { name: operation.name, input: asObject(args) }),
      })
      const result = await runOperation(operation, { sync, caller, signal }, args)
      if (!operation.readOnly) refreshInbox(sync)
      return result
    } catch (error) {
      if (!signal.aborted) onError(operation.name, error)
      return { text: frame(inert(messageOf(error))), isError: true }
    }
  }

  return {
    call(operation, args, meta, signal) {
      const call = run(operation, args, meta, signal).finally(() => calls.delete(call))
      calls.add(call)
      return call
    },
    async close() {
      clearTimeout(timer)
      await Promise.all(calls)
      const sync = await store.ifOpen()
      await background?.close()
      sync?.close()
    },
  }
}
