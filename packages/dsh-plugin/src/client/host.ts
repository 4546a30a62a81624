// Every call into DSH's web client is made in this module.
import type { ComponentType } from 'react'
import { type Message, OWN_CHANNEL, SHARED_CHANNEL } from '../channel.ts'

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
    rpc: {
      call(
        channel: string,
        endpoint: string,
        payload: object,
        signal?: AbortSignal,
      ): Promise<{ ok: boolean; value: unknown }>
    }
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
    ): () => void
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

/** DSH reads the tabs' labels again only when their list changes. */
export function refreshLabels(ctx: ClientContext): void {
  ctx.slots.register({ name: SLOTS.tab, id: 'agent-sync-refresh', order: 21 }, () => null)()
}

export function focusComposer(): void {
  document.querySelector<HTMLElement>('textarea, [contenteditable="true"]')?.focus()
}

export function openPage(ctx: ClientContext) {
  let proven: typeof OWN_CHANNEL | undefined

  async function sendOn(address: typeof OWN_CHANNEL, message: Message, signal?: AbortSignal): Promise<unknown> {
    const reply = await ctx.get('connection')?.rpc.call(address.channel, address.endpoint, message, signal)
    if (!reply?.ok) throw new Error('DSH refused the request.')
    proven = address
    return reply.value
  }

  return {
    language: () => ctx.get('locale')?.getSnapshot().active ?? 'en',
    onLanguageChange: (listener: () => void) => ctx.get('locale')?.subscribe(listener) ?? (() => {}),
    send<Answer>(message: Message, signal?: AbortSignal): Promise<Answer> {
      const answer = proven
        ? sendOn(proven, message, signal)
        : sendOn(SHARED_CHANNEL, message, signal).catch(() => sendOn(OWN_CHANNEL, message, signal))
      return answer as Promise<Answer>
    },
  }
}
