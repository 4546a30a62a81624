// What the card needs of the host: a way to ask, and any session's log.
import { messageOf } from '@agent-sync/contract'
import type { Streaming } from '../activity.ts'
import type { Context } from './dsh.ts'
import { lastOfType, modesOf, type Modes, type SessionEvent } from './events.ts'
import { answerPage, eventsOf, onReplyChunk, unsupported } from './releases.ts'

export interface Sessions {
  /** Of a live or a stored session. */
  events(sessionId: string): Promise<readonly SessionEvent[]>
  modes(sessionId: string): Promise<Modes>
  streaming(sessionId: string): Streaming | undefined
}

const MAX_STREAMING_CHARS = 40_000

/** Does nothing in a profile without a page. A failure is printed, since a throw would stop DSH. */
export function servePage(root: Context, endpointsFor: (sessions: Sessions) => object): void {
  root.inject(['connection'], (ctx) => {
    try {
      const endpoints = new Map(Object.entries(endpointsFor(openSessions(ctx))))
      answerPage(ctx, async (request) => {
        try {
          const { endpoint, args } = request as { endpoint: string; args: unknown }
          const answer = endpoints.get(endpoint) as ((args: unknown) => Promise<unknown>) | undefined
          return answer ? { value: await answer(args) } : { error: 'Reload the page: the plugin has changed.' }
        } catch (error) {
          return { error: messageOf(error) }
        }
      })
    } catch (error) {
      console.error(`delegate-coder: the card will show results only. ${messageOf(error)}`)
    }
  })
}

function openSessions(ctx: Context): Sessions {
  const replies = new Map<string, Streaming>()
  onReplyChunk(ctx, ({ id, header }, chunk) => {
    if (!chunk) return void replies.delete(id)
    const part = chunk.type === 'text-delta' ? 'text' : chunk.type === 'reasoning-delta' ? 'thought' : undefined
    if (!part || header.origin !== 'subagent') return
    const reply = replies.get(id) ?? { thought: '', text: '' }
    replies.set(id, { ...reply, [part]: (reply[part] + chunk.text).slice(-MAX_STREAMING_CHARS) })
  })

  async function events(sessionId: string): Promise<readonly SessionEvent[]> {
    const live = ctx.get('sessions')?.get(sessionId)
    if (live) return eventsOf(live)
    const query = ctx.get('sessionQuery')
    if (!query) throw unsupported('sessionQuery.readSession')
    return (await query.readSession(sessionId)).events
  }

  return {
    events,
    async modes(sessionId) {
      const log = await events(sessionId)
      return modesOf(log, lastOfType(log, 'sandbox/mode')?.mode ?? ctx.get('sandboxPolicy')?.resolve({}).mode)
    },
    streaming: (sessionId) => replies.get(sessionId),
  }
}
