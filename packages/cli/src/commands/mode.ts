import { syncMode } from '@agent-sync/core'
import { MODES, renderMode } from '@agent-sync/core/internal'
import { Argument, type Command } from '@commander-js/extra-typings'
import { withContext } from '../context.ts'
import { catchUpFor } from '../freshness.ts'
import { jsonOption, parseList } from '../options.ts'
import { warn } from '../terminal/output.ts'

const MEANINGS = `
Modes:
  both   sees other agents and is seen by them
  read   sees them and shares nothing
  write  is seen, is told nothing and is never stopped
  off    neither

What a session does while it shares nothing is never stored or shown, also after it switches back.`

export function addMode(program: Command): void {
  program
    .command('mode')
    .description('show or set what a session shares and sees')
    .addArgument(new Argument('[mode]', 'the new mode').choices(MODES))
    .option('--session <session>', "the session; in an agent's shell, its own by default")
    .option('--participant <name>', 'whom it hears from (repeatable), or "all"', parseList)
    .addOption(jsonOption())
    .addHelpText('after', MEANINGS)
    .action((mode, { session, participant, json }) =>
      withContext({ json, toleratesBadSettings: true }, async ({ sync, caller, show }) => {
        if (sync.settingsFault) warn(sync.settingsFault.message)
        else if (session !== undefined || mode !== undefined) await catchUpFor({ sync, caller }, { session })
        const result = syncMode(sync, caller, {
          mode,
          session,
          participants: participant?.includes('all') ? [] : participant,
        })
        show(result, () => renderMode(result))
      }),
    )
}
