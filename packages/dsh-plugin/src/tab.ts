import { asObject, asString, codeOf, messageOf } from '@agent-sync/contract'
import { openChannel } from './host/releases.ts'
import type { Parts } from './parts.ts'
import { serveStatus } from './status.ts'

/** Answers the page. DSH's client cannot parse an error of ours, so a failure travels as a value too. */
export function serveTab(parts: Parts): void {
  const { ctx, store, diagnosis } = parts
  const statusOf = serveStatus(parts)

  async function answer(message: unknown): Promise<object> {
    const { to, request, subscriber } = asObject(message)
    try {
      if (to === 'status') return { value: await statusOf(request) }
      if (to !== 'next') return await store.ask('askPage', request)
      return await store.ask('nextUpdate', asString(subscriber) ?? '', request)
    } catch (error) {
      return { fault: { code: codeOf(error) ?? 'failure', message: messageOf(error) } }
    }
  }

  ctx.inject(
    ['connection'],
    diagnosis.guard('tab', (web) => openChannel(web, answer)),
  )
}
