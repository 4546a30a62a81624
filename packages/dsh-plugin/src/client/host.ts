// Every call into DSH's web client is made in this module.
import type { ComponentType } from 'react'
import { OWN_CHANNEL, type Reply, SHARED_CHANNEL, type Status, type StatusRequest } from '../channel.ts'
import type { Endpoints as TabEndpoints } from '../worker/tab.ts'

type Endpoints = TabEndpoints & { status: (asker: never, args: StatusRequest) => Status }

export type Args<Name extends keyof Endpoints> = Parameters<Endpoints[Name]>[1]
export type Result<Name extends keyof Endpoints> = Awaited<ReturnType<Endpoints[Name]>>
export type Ask = <Name extends keyof Endpoints>(endpoint: Name, args: Args<Name>) => Promise<Result<Name>>
export type Snapshot = NonNullable<Result<'overview'>>

export interface ViewProps {
  sessionId: string
  useSessions: <Value>(
    select: (list: { byId: Record<string, { cwd?: string; blank?: boolean } | undefined> }) => Value,
  ) => Value
  useInput: <Value>(select: (input: { draft: string }) => Value) => Value
  inputActions: { setDraft(text: string): void }
}

interface Services {
  connection: {
    rpc: { call(channel: string, endpoint: string, payload: object): Promise<{ ok: boolean; value: Reply }> }
  }
  locale: { getSnapshot(): { active: string }; subscribe(listener: () => void): () => void }
}

export interface ClientContext {
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined
  effect(setUp: () => () => void): unknown
  slots: {
    inject(slot: string, register: () => unknown): unknown
    register(
      entry: { name: string; id: string; order: number; label?(): string },
      view: ComponentType<ViewProps>,
    ): unknown
  }
}

export type Page = ReturnType<typeof openPage>

/** A view with this attribute scrolls by itself, under the composer. */
export const OWN_SCROLLING = { 'data-conversation-composer-overlay': '' }
const SLOTS = { tab: 'conversation.view', aboveComposer: 'conversation.input.dock' }

export function addStyles(ctx: ClientContext, css: string): void {
  ctx.effect(() => {
    const style = Object.assign(document.createElement('style'), { textContent: css })
    document.head.append(style)
    return () => style.remove()
  })
}

export function addView(
  ctx: ClientContext,
  slot: keyof typeof SLOTS,
  view: ComponentType<ViewProps>,
  label?: () => string,
): void {
  const name = SLOTS[slot]
  // The low order keeps the line clear of DSH's own strips, which join on to the composer.
  ctx.slots.inject(name, () =>
    ctx.slots.register({ name, id: 'agent-sync', order: slot === 'tab' ? 20 : -10, label }, view),
  )
}

export function focusComposer(): void {
  document.querySelector<HTMLElement>('textarea, [contenteditable="true"]')?.focus()
}

export function openPage(ctx: ClientContext) {
  let proven: typeof OWN_CHANNEL | undefined

  async function sendOn(address: typeof OWN_CHANNEL, request: object): Promise<Reply> {
    const reply = await ctx.get('connection')?.rpc.call(address.channel, address.endpoint, request)
    if (!reply?.ok) throw new Error('DSH refused the request.')
    proven = address
    return reply.value
  }

  function send(request: object): Promise<Reply> {
    if (proven) return sendOn(proven, request)
    return sendOn(SHARED_CHANNEL, request).catch(() => sendOn(OWN_CHANNEL, request))
  }

  return {
    language: () => ctx.get('locale')?.getSnapshot().active ?? 'en',
    onLanguageChange: (listener: () => void) => ctx.get('locale')?.subscribe(listener) ?? (() => {}),
    askerFor(sessionId: string, cwd: string): Ask {
      return async (endpoint, args) => {
        const reply = await send({ endpoint, args, chat: { sessionId, cwd } })
        if ('error' in reply) throw new Error(reply.error)
        return reply.value as never
      }
    },
  }
}
