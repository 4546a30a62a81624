import { search } from '@agent-sync/core'
import {
  assertParticipants,
  DEFAULT_HITS,
  type SearchRequest,
  type SearchResult,
  searchWithoutIndex,
} from '@agent-sync/core/internal'
import type { Command } from '@commander-js/extra-typings'
import { type Context, withContext } from '../context.ts'
import { catchUpFor } from '../freshness.ts'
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
Ask as you would a colleague, in English or Chinese. A phrase in quotation marks must match exactly.
Put -- before a query that starts with a dash.

Examples:
  agent-sync search why did we drop Redis
  agent-sync search '"connection refused"' --since 2h
  agent-sync search config.ts --kind edit --exact
  agent-sync search ECONNRESET --session codex --deep`

export function addSearch(program: Command): void {
  program
    .command('search')
    .description('find what was said and done, best match first')
    .argument('[query...]', 'a question or keywords; without any, the latest events')
    .option('--exact', 'need every word, and give the newest first')
    .addOption(sessionOption())
    .option('--deep', 'search all of one session, with whole outputs, diffs and reasoning; needs every word')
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
        const { hits, more, isRanked, missing } =
          (await searchWithoutIndex(context.sync, context.caller, request)) ?? (await searchAll(context, request))
        if (hits.length > 0) context.show(hits, () => hitsView(hits))
        else warn(`Nothing was found.${widerThan(request)}`)
        if (hits.length > 0 && missing.length > 0) warn(`No hit holds: ${missing.join(', ')}.`)
        if (more)
          warn(
            isRanked ? 'There are more hits: raise --limit.' : 'There are older hits: raise --limit, or use --before.',
          )
      }),
    )
}

async function searchAll({ sync, caller }: Context, request: SearchRequest): Promise<SearchResult> {
  await catchUpFor({ sync, caller }, request)
  return search(sync, caller, request)
}

function widerThan({ deep, all, session }: SearchRequest): string {
  if (deep) return ' A deep search needs every word.'
  return ` Whole outputs are searched only with --deep${all || session ? '' : ', and other projects with --all'}.`
}
