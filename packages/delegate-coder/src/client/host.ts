// The page, as the card uses it.
import type { ComponentType } from 'react'
import type { Endpoints, Reply } from '../card-api.ts'
import { askHost, openSubagent, showAtTurnEnd } from '../host/releases.ts'
import type { CardProps, ClientContext, TurnEndProps } from './dsh.ts'

export type Page = ReturnType<typeof openPage>

/** The host answered, and said no. Any other error means that it could not be reached. */
export class Refusal extends Error {}

export interface Placements {
  InPlace: ComponentType<CardProps>
  AtTurnEnd: ComponentType<TurnEndProps>
}

export const TOOL = 'delegate_coding'
const SLOT = 'tool.call.toolview'

export function showCards(ctx: ClientContext, { InPlace, AtTurnEnd }: Placements, css: string): void {
  ctx.effect(() => {
    const style = Object.assign(document.createElement('style'), { textContent: css })
    document.head.append(style)
    return () => style.remove()
  })
  ctx.slots.inject(SLOT, () => ctx.slots.register({ name: SLOT, key: TOOL }, InPlace))
  showAtTurnEnd(ctx, AtTurnEnd)
}

export function openPage(ctx: ClientContext) {
  return {
    language: () => ctx.get('locale')?.getSnapshot().active ?? 'en',
    onLanguageChange: (listener: () => void) => ctx.get('locale')?.subscribe(listener) ?? (() => {}),
    openSession: (parentSessionId: string, childSessionId: string) =>
      openSubagent(ctx, { parentSessionId, childSessionId }),
    async ask<Name extends keyof Endpoints>(endpoint: Name, args: Parameters<Endpoints[Name]>[0]) {
      const reply = (await askHost(ctx, { endpoint, args })) as Reply<Awaited<ReturnType<Endpoints[Name]>>>
      if ('error' in reply) throw new Refusal(reply.error)
      return reply.value
    },
  }
}
