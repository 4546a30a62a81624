// The parts of DSH's web client that we use. Members that only some releases have are optional.
import type { ComponentType } from 'react'
import type { Block as Content } from '../host/events.ts'

/** A tool call. It has a `kind` once it has ended. */
export interface Block {
  kind?: string
  name?: string
  /** Of the call, or once it has ended, of its result. */
  time?: number
  callTime?: number | null
  argsRaw?: string
  call?: { name?: string; argsRaw?: string } | null
  content?: Content[]
  error?: { code?: string }
  meta?: unknown
}

interface SessionProps {
  sessionId: string
  cwd?: string
  openFile?: (path: string) => void
  useProjection?: (key: string) => unknown
}

export interface CardProps extends SessionProps {
  callId: string
  block: Block
}

interface Source<Value> {
  getSnapshot(): Value
  subscribe(listener: () => void): () => void
}

interface Chat {
  nodes: { turnDataSource(turn: number, kind: 'tool-call'): Source<{ root: Block & { callId: string } }[]> }
}

export interface TurnEndProps extends SessionProps {
  turn: { turn: number }
  useChat: <Value>(select: (chat: Chat) => Value) => Value
}

export interface Address {
  parentSessionId: string
  childSessionId: string
  mode: 'one-shot' | 'unknown'
}

interface Services {
  connection: {
    api?: object
    rpc: { call(channel: string, endpoint: string, payload: object): Promise<{ ok: boolean; value: unknown }> }
  }
  sessions: { refreshSubagents?(parentId: string): Promise<void>; openSubagent?(address: Address): void }
  uiWorkspace: { openSession(address: Address): void }
  locale: Source<{ active: string }>
}

export interface ClientContext {
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined
  effect(setUp: () => () => void): unknown
  slots: {
    inject(slot: string, register: () => unknown): unknown
    spec?(slot: string): { kind: string } | undefined
    register<Props>(entry: { name: string; key?: string; id?: string }, component: ComponentType<Props>): unknown
  }
}
