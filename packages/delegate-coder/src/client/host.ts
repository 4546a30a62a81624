// Every call into DSH's web client is made in this module.
import type { ComponentType } from 'react'
import type { Block, SessionEvent } from '../host/events.ts'

export interface CardProps {
  callId: string
  sessionId: string
  cwd?: string
  /** Has a `kind` once the call has ended. */
  block: {
    kind?: string
    argsRaw?: string
    call?: { argsRaw?: string } | null
    content?: Block[]
    error?: { code?: string }
    meta?: unknown
  }
  openFile?: (path: string) => void
}

interface Address {
  parentSessionId: string
  childSessionId: string
  mode: 'one-shot'
}

interface Child {
  id: string
  label?: string
  activity?: string
}

type Reply<Value> = Promise<{ result: { ok: true; value: Value } | { ok: false; error: { message: string } } }>

interface Services {
  /** `api` leaves in 0.1.2. */
  connection: {
    api?: {
      subagents: {
        list(request: { parentSessionId: string }): Reply<{ entries: Child[] }>
        history(request: Address & { maxMessages: number }): Reply<{ events: { event: SessionEvent }[] }>
      }
    }
  }
  sessions: { refreshSubagents?(parentId: string): Promise<void>; openSubagent?(address: Address): void }
  /** Opens sub-agents from 0.1.7. */
  uiWorkspace: { openSession(address: Address): void }
  locale: { getSnapshot(): { active: string }; subscribe(listener: () => void): () => void }
}

export interface ClientContext {
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined
  effect(setUp: () => () => void): unknown
  slots: {
    inject(slot: string, register: () => unknown): unknown
    register(entry: { name: string; key: string }, component: ComponentType<CardProps>): unknown
  }
}

export type Page = ReturnType<typeof openPage>

const SLOT = 'tool.call.toolview'

export function showCard(ctx: ClientContext, card: ComponentType<CardProps>, css: string): void {
  ctx.effect(() => {
    const style = Object.assign(document.createElement('style'), { textContent: css })
    document.head.append(style)
    return () => style.remove()
  })
  ctx.slots.inject(SLOT, () => ctx.slots.register({ name: SLOT, key: 'delegate_coding' }, card))
}

export function openPage(ctx: ClientContext) {
  function subagents() {
    const api = ctx.get('connection')?.api
    if (!api) throw new Error('This DSH release has no connection.api to read the live view from.')
    return api.subagents
  }

  return {
    language: () => ctx.get('locale')?.getSnapshot().active ?? 'en',
    onLanguageChange: (listener: () => void) => ctx.get('locale')?.subscribe(listener) ?? (() => {}),
    children: async (parentSessionId: string) => (await valueOf(subagents().list({ parentSessionId }))).entries,
    async history(parentId: string, childId: string, maxMessages: number) {
      const { events } = await valueOf(subagents().history({ ...addressOf(parentId, childId), maxMessages }))
      return events.map(({ event }) => event)
    },
    async openSession(parentId: string, childId: string) {
      const sessions = ctx.get('sessions')
      const workspace = ctx.get('uiWorkspace')
      await sessions?.refreshSubagents?.(parentId)
      if (sessions?.openSubagent) sessions.openSubagent(addressOf(parentId, childId))
      else if (workspace) workspace.openSession(addressOf(parentId, childId))
      else throw new Error('This DSH release has no sessions.openSubagent or uiWorkspace.openSession.')
    },
  }
}

function addressOf(parentSessionId: string, childSessionId: string): Address {
  return { parentSessionId, childSessionId, mode: 'one-shot' }
}

async function valueOf<Value>(reply: Reply<Value>): Promise<Value> {
  const { result } = await reply
  if (!result.ok) throw new Error(result.error.message)
  return result.value
}
