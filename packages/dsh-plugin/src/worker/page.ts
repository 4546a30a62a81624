import type { Sync } from '@agent-sync/core'
import { type Fault, openPage, type Update } from '@agent-sync/core/page'
import { checkPlugin } from '@agent-sync/participants'
import { PARTICIPANT } from '../host/caller.ts'

/** Core's page API, over a channel that has one answer for each request. */
export function servePage(open: () => Promise<Sync>) {
  const page = openPage({ open, host: PARTICIPANT, checks: ({ machine, folder }) => checkPlugin(machine, folder) })
  const waiting = new Map<string, AbortController>()

  return {
    ask: (request: unknown) => page.ask(request),

    /** Waits for the next update. DSH does not say when a page has stopped waiting, so its next request does. */
    async next(this: void, subscriber: string, request: unknown): Promise<Update | { fault: Fault }> {
      const wait = new AbortController()
      waiting.get(subscriber)?.abort()
      waiting.set(subscriber, wait)
      try {
        for await (const update of page.subscribe(request, wait.signal)) return update
        return { fault: { code: 'no-answer', message: '' } }
      } finally {
        if (waiting.get(subscriber) === wait) waiting.delete(subscriber)
      }
    },

    close: () => waiting.forEach((wait) => wait.abort()),
  }
}
