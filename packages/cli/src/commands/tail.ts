import { once } from 'node:events'
import { type Envelope, lastTime, messageOf, oneLine } from '@agent-sync/contract'
import { createFeed, search, startBackground } from '@agent-sync/core'
import { assertParticipants, describeEnvelope, type FeedRequest, shortId } from '@agent-sync/core/internal'
import type { Command } from '@commander-js/extra-typings'
import { type Context, withContext } from '../context.ts'
import { catchUpFor } from '../freshness.ts'
import { allOption, jsonOption, participantOption, sessionOption } from '../options.ts'
import { warn } from '../terminal/output.ts'
import { liveView } from '../views/events.ts'

const RECENT_EVENTS = 10
const LINE_CHARS = 400

export function addTail(program: Command): void {
  program
    .command('tail')
    .description('show the latest events, then each new one as it happens')
    .addOption(sessionOption())
    .addOption(participantOption())
    .addOption(allOption())
    .addOption(jsonOption())
    .action(({ participant: participants, json, ...scope }) =>
      withContext({ json, isStream: true }, (context) => tail(context, { ...scope, participants })),
    )
}

async function tail(context: Context, request: FeedRequest): Promise<void> {
  const { sync, caller } = context
  assertParticipants(sync, request.participants)
  await catchUpFor(context, request)
  const news = createFeed(sync, caller, request)
  const { hits } = await search(sync, caller, { ...request, limit: RECENT_EVENTS })
  showEvents(context, hits.flatMap(({ envelope }) => envelope ?? []).reverse(), request)

  let lastFault = ''
  const background = startBackground(sync, {
    alwaysWatch: true,
    onChange: () => showEvents(context, news(), request),
    onError(_where, error) {
      if (lastFault !== messageOf(error)) warn((lastFault = messageOf(error)))
    },
  })
  const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')])
  warn('Following. Press Ctrl+C to stop.')
  await stopped
  await background.close()
}

function showEvents({ sync, caller, show }: Context, envelopes: Envelope[], { all }: FeedRequest): void {
  if (envelopes.length === 0) return
  const toRow = (envelope: Envelope) => ({
    ...envelope,
    ts: lastTime(envelope),
    shortId: shortId(sync, envelope.sessionId),
    text: oneLine(describeEnvelope(envelope, all ? '' : caller.cwd), LINE_CHARS),
  })
  show(envelopes, () => liveView(envelopes.filter(isWorthALine).map(toRow)))
}

function isWorthALine(envelope: Envelope): boolean {
  if (envelope.kind === 'turn') return envelope.phase !== 'started' && envelope.phase !== 'completed'
  if (envelope.kind === 'edit' || envelope.kind === 'read' || envelope.kind === 'tool')
    return envelope.status !== 'running' || 'script' in envelope
  return !['session', 'usage', 'heartbeat'].includes(envelope.kind)
}
