import { asObject, messageOf } from '@agent-sync/contract'
import type { Reply } from './channel.ts'
import { openChannel } from './host/releases.ts'
import type { Parts } from './parts.ts'
import { serveStatus } from './status.ts'

/** Answers the page: the Sync tab's requests go to the worker. The page shows what goes wrong with them. */
export function serveTab(parts: Parts): void {
  const { ctx, store, diagnosis } = parts
  const statusOf = serveStatus(parts)
  const answer = (request: unknown): Promise<Reply> =>
    (asObject(request).endpoint === 'status' ? statusOf(request) : store.ask('tab', request)).then(
      (value) => ({ value: value ?? null }),
      (error: unknown) => ({ error: messageOf(error) }),
    )
  ctx.inject(
    ['connection'],
    diagnosis.guard('tab', (web) => openChannel(web, answer)),
  )
}
