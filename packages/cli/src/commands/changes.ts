import { SyncError } from '@agent-sync/contract'
import { changes, undo, writeEarlierVersion } from '@agent-sync/core/changes'
import { DEFAULT_CHANGES, partialNote, renderChanges, renderUndo } from '@agent-sync/core/internal'
import type { Command } from '@commander-js/extra-typings'
import { withContext } from '../context.ts'
import { catchUpFor } from '../freshness.ts'
import { allOption, jsonOption, limitOption, sessionOption, sinceOption } from '../options.ts'
import { warn } from '../terminal/output.ts'

const UNDO_HELP = `
Later work by anyone stays. A file whose later changes clash is left alone, and the exit code is then 1.
An undo is a change too, so it can be undone.`

export function addChanges(program: Command): void {
  program
    .command('changes')
    .description('who changed what, newest first')
    .argument('[path...]', 'only these files or folders')
    .addOption(sessionOption())
    .addOption(sinceOption())
    .option('--patch', 'show the changed lines')
    .addOption(limitOption(DEFAULT_CHANGES))
    .addOption(allOption())
    .addOption(jsonOption())
    .action((paths, { since: sinceTs, json, ...options }) =>
      withContext({ json }, async ({ sync, caller, show }) => {
        await catchUpFor({ sync, caller }, { ...options, paths })
        const { changes: rows, more, partialAt } = changes(sync, caller, { ...options, paths, sinceTs })
        if (rows.length > 0) show(rows, () => renderChanges(sync, rows, { folder: caller.cwd }).join('\n'))
        else warn('No change is known. Without hooks ("agent-sync connect"), only edits by file tools are seen.')
        if (more) warn('There are older changes: raise --limit.')
        if (partialAt) warn(partialNote(partialAt))
      }),
    )
}

export function addUndo(program: Command): void {
  program
    .command('undo')
    .description('take changes back, and keep later work')
    .argument('[id...]', 'as "agent-sync changes" lists them')
    .option('--session <session>', 'all that this session and its sub-agents are known to have changed')
    .option('--dry-run', 'say what would happen, and write nothing')
    .option('--to <file>', 'write the version from before one change to this new file, and undo nothing')
    .addOption(jsonOption())
    .addHelpText('after', UNDO_HELP)
    .action((ids, { session, dryRun, to, json }) => {
      if (ids.length > 0 === (session !== undefined))
        throw new SyncError(
          'bad-argument',
          'Give either the ids of changes or --session. "agent-sync changes" lists them.',
        )
      if (to !== undefined && (ids.length !== 1 || dryRun))
        throw new SyncError('bad-argument', '--to takes the id of one change, and no --dry-run.')

      return withContext({ json }, async ({ sync, caller, show }) => {
        await catchUpFor({ sync, caller }, { session })
        if (to !== undefined) {
          const written = writeEarlierVersion(sync, caller, ids[0]!, to)
          return show(written, () => `Wrote the earlier version to ${to}`)
        }
        const result = undo(sync, caller, { ...(session === undefined ? { ids } : { session }), dryRun })
        show(result, () => renderUndo(result, caller.cwd) || 'That session has changed no file.')
        if (result.leftAlone.length > 0) process.exitCode = 1
      })
    })
}
