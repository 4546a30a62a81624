import { messageOf } from '@agent-sync/contract'
import type { Reply } from './channel.ts'
import { openChannel } from './host/releases.ts'
import type { Parts } from './parts.ts'

/** Hands the Sync tab's requests to the worker. The tab shows what goes wrong with them. */
export function serveTab({ ctx, store, diagnosis }: Parts): void {
  const answer = (request: unknown): Promise<Reply> =>
    store.ask('tab', request).then(
      (value) => ({ value: value ?? null }),
      (error: unknown) => ({ error: messageOf(error) }),
    )
  ctx.inject(
    ['connection'],
    diagnosis.guard('tab', (web) => openChannel(web, answer)),
  )
}
