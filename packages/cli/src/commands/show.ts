import { USER } from '@agent-sync/core'
import { renderEvent } from '@agent-sync/core/internal'
import { conversation } from '@agent-sync/core/peers'
import type { Command } from '@commander-js/extra-typings'
import { withContext } from '../context.ts'
import { catchUpFor } from '../freshness.ts'
import { jsonOption, limitOption, sinceOption } from '../options.ts'
import { warn } from '../terminal/output.ts'
import { conversationView } from '../views/events.ts'

export function addShow(program: Command): void {
  program
    .command('show')
    .description("print a session's conversation in order, with commands and results")
    .argument('[session]', 'the session; not needed with --around')
    .option('--around <id>', 'only what comes before and after this hit of a search')
    .addOption(sinceOption())
    .addOption(limitOption(undefined))
    .addOption(jsonOption())
    .action((session, { since: sinceTs, json, ...options }) =>
      withContext({ json }, async ({ sync, caller, show }) => {
        await catchUpFor({ sync, caller }, { session })
        const { events, anchor, hasEarlier, hasLater } = conversation(sync, caller, { ...options, session, sinceTs })
        if (events.length === 0) return warn('Nothing is stored of that session, or of that time.')
        // For a model, each text is fenced, so that none can pass for another event.
        show(events, () =>
          caller.participant === USER
            ? conversationView(events, anchor)
            : events.map((event) => renderEvent(event, Infinity)).join('\n'),
        )
        if (hasEarlier) warn(`For earlier events: --around ${events[0]!.id}`)
        if (hasLater) warn(`For later events: --around ${events.at(-1)!.id}`)
      }),
    )
}
