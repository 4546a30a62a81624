import { wait } from '@agent-sync/core/peers'
import type { Command } from '@commander-js/extra-typings'
import { afterCatchUp } from '../freshness.ts'
import { jsonOption, parseSpan } from '../options.ts'

export function addWait(program: Command): void {
  program
    .command('wait')
    .description("wait for another agent's command, turn, reply or claim. Exits 1 on a time-out")
    .option('--command <command>', 'until that command ends')
    .option('--session <session>', "until that session's turn ends")
    .option('--reply <id>', 'until that note is answered')
    .option('--claim <path>', 'until no other agent claims that path')
    .option('--timeout <span>', 'give up after this long, such as 90s or 10m (default: never)', parseSpan)
    .addOption(jsonOption())
    .action(({ json, timeout: timeoutMs, ...target }) =>
      afterCatchUp({ json, ...target }, async ({ sync, caller, show }) => {
        const result = await wait(sync, caller, target, { timeoutMs })
        const hasTimedOut = result.outcome === 'timeout'
        show(result, () => (hasTimedOut ? `Timed out. ${result.text}` : result.text))
        if (hasTimedOut) process.exitCode = 1
      }),
    )
}
