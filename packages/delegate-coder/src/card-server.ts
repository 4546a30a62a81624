// The host half's answers to the card.
import { linesOf } from './activity.ts'
import type { Endpoints } from './card-api.ts'
import { stepsTaken, tokensUsed } from './host/events.ts'
import type { Sessions } from './host/index.ts'
import type { Store } from './store.ts'

export function cardEndpoints(store: Store, sessions: Sessions): Endpoints {
  return {
    async run(call) {
      const run = store.ofCall(call)
      if (!run) return null
      return { model: run.model, coderId: run.coderId, phase: run.phase, elapsedMs: Date.now() - run.startedAt }
    },
    async activity({ coderId, workspace }) {
      const events = await sessions.events(coderId)
      const lines = linesOf(events, sessions.streaming(coderId), workspace)
      return { lines, steps: stepsTaken(events), tokens: tokensUsed(events) }
    },
  }
}
