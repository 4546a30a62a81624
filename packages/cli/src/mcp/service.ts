import { frame, inert, type JsonObject, messageOf } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'
import {
  type Background,
  type Caller,
  catchUpOnSession,
  dataFolder,
  openSync,
  recordFault,
  refreshInbox,
  startBackground,
  type Sync,
} from '@agent-sync/core'
import { type Operation, runOperation } from '@agent-sync/core/tools'
import { ADAPTERS } from '@agent-sync/participants'
import { recallCaller } from '../hook/callers.ts'
import { hostOf } from '../hosts.ts'

/** The handshake comes first. */
const BACKGROUND_DELAY_MS = 1000

export interface Service {
  /** A fault is a result, and the next call tries again. */
  call: (operation: Operation, args: unknown, meta: JsonObject) => Promise<{ text: string; isError: boolean }>
  close: () => Promise<void>
}

/** The store behind one MCP server. While it lives, it also indexes history and keeps the inbox fresh. */
export function createService(participant: string, machine: Machine): Service {
  const host = hostOf(participant)
  const onError = (where: string, error: unknown) =>
    recordFault(dataFolder(machine), participant, `MCP ${where}`, error)
  const calls = new Set<Promise<unknown>>()
  let opening: Promise<Sync> | undefined
  let background: Background | undefined
  const timer = setTimeout(() => void open().catch((error) => onError('start', error)), BACKGROUND_DELAY_MS)

  function open(): Promise<Sync> {
    return (opening ??= openSync({ adapters: ADAPTERS, machine }).then(
      (sync) => {
        if (!sync.unwritable) background = startBackground(sync, { onError })
        return sync
      },
      (error: unknown) => {
        opening = undefined
        throw error
      },
    ))
  }

  /** A desktop app may start its servers anywhere, so the folder is the session's own where that is known. */
  async function callerOf(sync: Sync, meta: JsonObject): Promise<Caller> {
    const { callId, ...named } = host.readMcpCall(meta, machine.env)
    const { sessionId, parentSessionId } = recallCaller(sync, participant, callId) ?? named
    if (!sessionId) return { participant, cwd: process.cwd() }
    const folder = () => sync.bus.sessions.find({ participant, sessionId })?.cwd
    if (!folder()) await catchUpOnSession(sync, sessionId)
    return { participant, sessionId, parentSessionId, cwd: folder() || process.cwd() }
  }

  async function run(operation: Operation, args: unknown, meta: JsonObject) {
    try {
      const sync = await open()
      const result = await runOperation(operation, { sync, caller: await callerOf(sync, meta) }, args)
      if (!operation.readOnly) refreshInbox(sync)
      return result
    } catch (error) {
      onError(operation.name, error)
      return { text: frame(inert(messageOf(error))), isError: true }
    }
  }

  return {
    call(operation, args, meta) {
      const call = run(operation, args, meta).finally(() => calls.delete(call))
      calls.add(call)
      return call
    },
    async close() {
      clearTimeout(timer)
      await Promise.all(calls)
      const sync = await opening?.catch(() => undefined)
      await background?.close()
      sync?.close()
    },
  }
}
