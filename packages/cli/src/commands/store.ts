import { type Envelope, SyncError } from '@agent-sync/contract'
import { DAY_MS, formatTime, plural } from '@agent-sync/contract/internal'
import { exportEnvelopes, forget, refreshInbox, sourceHealth } from '@agent-sync/core'
import { assertParticipants, type SourceHealth } from '@agent-sync/core/internal'
import type { Command } from '@commander-js/extra-typings'
import { withContext } from '../context.ts'
import { catchUpFor, catchUpFully } from '../freshness.ts'
import { allOption, jsonOption, parseTime, participantOption, sessionOption } from '../options.ts'
import { toJsonLines, warn } from '../terminal/output.ts'
import { stdout } from '../terminal/streams.ts'
import { headings, table } from '../terminal/table.ts'
import { participantCell } from '../views/events.ts'

const ENVELOPES_PER_WRITE = 200

export function addIndex(program: Command): void {
  program
    .command('index')
    .description('read all history now, and count what was read')
    .addOption(allOption().hideHelp())
    .addOption(jsonOption())
    .action(({ json }) =>
      withContext({ json }, async ({ sync, show }) => {
        if (sync.unwritable) throw sync.unwritable
        const { behind, problems } = await catchUpFully(sync)
        refreshInbox(sync)
        const sources = sourceHealth(sync, problems)
        show({ sources, problems, behind }, () => sourcesView(sources))
        if (behind) process.exitCode = 2
      }),
    )
}

export function addExport(program: Command): void {
  program
    .command('export')
    .description("print this project's envelopes, one JSON object on each line")
    .addOption(sessionOption())
    .addOption(participantOption())
    .addOption(allOption())
    .addOption(jsonOption().hideHelp())
    .action(({ session, participant: participants, all }) =>
      withContext({}, async ({ sync, caller }) => {
        await catchUpFor({ sync, caller }, { session, all })
        assertParticipants(sync, participants)
        let count = 0
        const batch: Envelope[] = []
        for (const envelope of exportEnvelopes(sync, caller, { session, participants, all })) {
          count++
          if (batch.push(envelope) === ENVELOPES_PER_WRITE) stdout.write(toJsonLines(batch.splice(0)))
        }
        stdout.write(toJsonLines(batch))
        if (count === 0 && !all) warn('Nothing is stored of this project. Add --all for every project.')
      }),
    )
}

export function addForget(program: Command): void {
  program
    .command('forget')
    .description('remove a session, or all before a date, from the store for good')
    .argument('[id]', "the start of the session's id")
    .option('--session <id>', 'the same')
    .option('--before <time>', 'all of every project up to this long ago (30d) or this date (2027-01-31)', parseTime)
    .addOption(jsonOption())
    .addHelpText('after', "\nWhat is forgotten is never read in again. The agents' own files are left as they are.")
    .action((id, { session = id, before: beforeTs, json }) => {
      const target = whatToForget(session, beforeTs)
      return withContext({ json }, async ({ sync, caller, show }) => {
        await catchUpFully(sync)
        const result = forget(sync, caller, target)
        show(result, () => `Forgot ${plural(result.events, 'event')}.`)
        if (!result.scrubbed)
          warn('Another process is reading the store, so the text may stay on the disk for now. Run this again later.')
      })
    })
}

function whatToForget(session: string | undefined, beforeTs: number | undefined) {
  if (session !== undefined && beforeTs === undefined) return { session }
  if (session !== undefined || beforeTs === undefined)
    throw new SyncError('bad-argument', "Give either a session's id or --before with a date.")
  if (beforeTs > Date.now() + DAY_MS) {
    throw new SyncError(
      'bad-argument',
      `${formatTime(beforeTs)} is in the future. To forget everything so far, give --before 0s.`,
    )
  }
  return { beforeTs }
}

function sourcesView(sources: Record<string, SourceHealth>): string {
  const rows = Object.entries(sources)
    .filter(([, { enabled }]) => enabled)
    .map(([participant, { files, lines, damagedLines, tooLongLines, unknownRecords }]) => {
      const unknown = Object.values(unknownRecords).reduce((sum, count) => sum + count, 0)
      return [participantCell(participant), ...[files, lines, damagedLines, tooLongLines, unknown].map(String)]
    })
  return table([headings('AGENT', 'FILES', 'LINES', 'DAMAGED', 'TOO LONG', 'UNKNOWN'), ...rows])
}
