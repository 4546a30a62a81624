import { codeOf } from '@agent-sync/contract'
import {
  assertParticipants,
  catchUpOnSession,
  DEFAULT_HITS,
  search,
  type SearchRequest,
  type SearchResult,
} from '@agent-sync/core'
import type { Command } from '@commander-js/extra-typings'
import { type Context, withContext } from '../context.ts'
import { expectLongWork } from '../engine.ts'
import { catchUpFully, reportGaps } from '../freshness.ts'
import {
  allOption,
  jsonOption,
  limitOption,
  parseKinds,
  parseTime,
  participantOption,
  sessionOption,
  sinceOption,
} from '../options.ts'
import { warn } from '../terminal/output.ts'
import { hitsView } from '../views/events.ts'

const EXAMPLES = `
Every word must appear. Punctuation is text. Put -- before a query that starts with a dash.

Examples:
  agent-sync search 窗口 --since 2h
  agent-sync search config.ts --kind edit
  agent-sync search ECONNRESET --session codex --deep`

export function addSearch(program: Command): void {
  program
    .command('search')
    .description('find what was said and done, newest first')
    .argument('[query...]', 'words to find; without any, the latest events')
    .addOption(sessionOption())
    .option('--deep', "read one session's whole file, tool output included")
    .option(
      '--kind <kind>',
      'only prompt, answer, command, edit, read, tool, plan, note or claim (repeatable)',
      parseKinds,
    )
    .option('--key-only', 'only prompts, conclusions, edits, notes and commands that do more than look')
    .addOption(participantOption())
    .addOption(sinceOption())
    .option('--before <time>', 'up to this long ago or this date', parseTime)
    .addOption(limitOption(DEFAULT_HITS))
    .addOption(allOption())
    .addOption(jsonOption())
    .addHelpText('after', EXAMPLES)
    .action((words, { kind: kinds, participant: participants, since: sinceTs, before: beforeTs, json, ...options }) =>
      withContext({ json }, async (context) => {
        const request = { ...options, query: words.join(' '), kinds, participants, sinceTs, beforeTs }
        assertParticipants(context.sync, participants)
        if (request.deep) expectLongWork()
        const { hits, more } = (await searchOneFile(context, request)) ?? (await searchAll(context, request))
        if (hits.length > 0) context.show(hits, () => hitsView(hits))
        else warn(`Nothing was found.${widerThan(request)}`)
        if (more) warn('There are older hits: raise --limit, or use --before.')
      }),
    )
}

/** A deep search of a session named by its id need not wait for the index. */
async function searchOneFile({ sync, caller }: Context, request: SearchRequest): Promise<SearchResult | undefined> {
  if (!request.deep || request.session === undefined) return undefined
  const { problems } = await catchUpOnSession(sync, request.session)
  // Words of a title need the index, and trying them here would read the file twice.
  if (sync.bus.sessions.withIdPrefix(request.session).length === 0) return undefined
  const result = await search(sync, caller, request).catch((error: unknown) => {
    if (codeOf(error) !== 'unknown-session') throw error
  })
  if (!result?.sessionId?.startsWith(request.session)) return undefined
  reportGaps({ complete: true, problems })
  return result
}

async function searchAll({ sync, caller }: Context, request: SearchRequest): Promise<SearchResult> {
  await catchUpFully(sync)
  return search(sync, caller, request)
}

function widerThan({ deep, all, session }: SearchRequest): string {
  if (deep) return ''
  return ` Tool output is searched only with --deep${all || session ? '' : ', and other projects with --all'}.`
}
