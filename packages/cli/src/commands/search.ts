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
import { catchUpFully } from '../freshness.ts'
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
        const { hits, more } =
          (await searchWithoutIndex(context.sync, context.caller, request)) ?? (await searchAll(context, request))
        if (hits.length > 0) context.show(hits, () => hitsView(hits))
        else warn(`Nothing was found.${widerThan(request)}`)
        if (more) warn('There are older hits: raise --limit, or use --before.')
      }),
    )
}

async function searchAll({ sync, caller }: Context, request: SearchRequest): Promise<SearchResult> {
  await catchUpFully(sync)
  return search(sync, caller, request)
}

function widerThan({ deep, all, session }: SearchRequest): string {
  if (deep) return ''
  return ` Tool output is searched only with --deep${all || session ? '' : ', and other projects with --all'}.`
}
