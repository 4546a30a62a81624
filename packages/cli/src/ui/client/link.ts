import type { Reply, Update } from '@agent-sync/core/page'
import type { Link } from '@agent-sync/ui'

export function linkWith(token: string): Link {
  return {
    server: 'command',

    async ask(request) {
      const response = await fetch(`/ask?${new URLSearchParams({ token })}`, {
        method: 'POST',
        body: JSON.stringify(request),
      })
      return (await response.json()) as Reply
    },

    subscribe: (request, receive, signal) =>
      new Promise((_resolve, reject) => {
        const events = new EventSource(`/updates?${new URLSearchParams({ token, request: JSON.stringify(request) })}`)
        events.onmessage = ({ data }: MessageEvent<string>) => receive(JSON.parse(data) as Update)
        events.onerror = reject
        signal.addEventListener('abort', () => events.close())
      }),
  }
}
