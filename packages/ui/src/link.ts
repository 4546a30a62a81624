import type { Args, EndpointName, Fault, Reply, Result, Scope, Update, View } from '@agent-sync/core/page'

/** How a mount reaches core's page API. Both functions reject when the connection is lost. */
export interface Link {
  /** What the person is told to start again then. */
  server: 'command' | 'host'
  ask(request: { scope: Scope; endpoint: EndpointName; args: object }): Promise<Reply>
  /** Goes on until the signal aborts. */
  subscribe(
    request: { scope: Scope; view: View },
    receive: (update: Update) => void,
    signal: AbortSignal,
  ): Promise<void>
}

/** Never rejects: a lost connection is a fault too. */
export type Ask = <Name extends EndpointName>(endpoint: Name, args: Args<Name>) => Promise<Reply<Result<Name>>>

export const NO_ANSWER: Fault = { code: 'no-answer', message: '' }

export function askerFor(link: Link, scope: Scope): Ask {
  return (endpoint, args) => link.ask({ scope, endpoint, args }).catch(() => ({ fault: NO_ANSWER })) as never
}
