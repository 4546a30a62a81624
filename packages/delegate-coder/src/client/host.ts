// The page, as the card uses it.
import type { ComponentType } from 'react'
import type { Endpoints, Reply, Usage } from '../card-api.ts'
import { askHost, openSubagent, showAtTurnEnd } from '../host/releases.ts'
import type { CardProps, ClientContext, TurnEndProps } from './dsh.ts'

export type Page = ReturnType<typeof openPage>

type Answer<Name extends keyof Endpoints> = Awaited<ReturnType<Endpoints[Name]>>

/** The host answered, and said no. Any other error means that it could not be reached. */
export class RefusedError extends Error {}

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
  const askingUsage = new Map<string, Promise<Usage | undefined>>()

  async function ask<Name extends keyof Endpoints>(
    endpoint: Name,
    args: Parameters<Endpoints[Name]>[0],
  ): Promise<Answer<Name>> {
    const reply = (await askHost(ctx, { endpoint, args })) as Reply<Answer<Name>>
    if ('error' in reply) throw new RefusedError(reply.error)
    return reply.value
  }

  return {
    ask,
    /** The cards that ask at one moment share one request. Undefined if it fails: the figures are then left out. */
    usage(sessionId: string): Promise<Usage | undefined> {
      const asking = askingUsage.get(sessionId) ?? ask('usage', { sessionId }).catch(() => undefined)
      askingUsage.set(sessionId, asking)
      setTimeout(() => askingUsage.delete(sessionId))
      return asking
    },
    language: () => ctx.get('locale')?.getSnapshot().active ?? 'en',
    onLanguageChange: (listener: () => void) => ctx.get('locale')?.subscribe(listener) ?? (() => {}),
    openSession: (parentSessionId: string, childSessionId: string) =>
      openSubagent(ctx, { parentSessionId, childSessionId }),
  }
}
