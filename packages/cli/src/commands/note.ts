import { SyncError } from '@agent-sync/contract'
import { note } from '@agent-sync/core'
import { renderSent } from '@agent-sync/core/internal'
import { resolveNote } from '@agent-sync/core/peers'
import { type Command, Option } from '@commander-js/extra-typings'
import { afterCatchUp } from '../freshness.ts'
import { jsonOption, pathOption } from '../options.ts'

export function addNote(program: Command): void {
  const resolve = new Option('--resolve <id>', 'withdraw that note: it then reaches nobody')
  program
    .command('note')
    .description('leave a message that one agent, or every agent here, gets at its next step')
    .argument('[text...]', 'the message')
    .option('--text <text>', 'the same')
    .option('--to <session>', 'only for this session')
    .option('--reply <id>', 'answer that note')
    .option('--pin', 'give it to every later session too, until it is resolved')
    .addOption(resolve.conflicts(['text', 'to', 'reply', 'pin', 'path']))
    .addOption(pathOption('a file that it is about'))
    .addOption(jsonOption())
    .action((words, { text = words.join(' '), to, reply: replyTo, pin, resolve: id, path: paths, json }) =>
      afterCatchUp({ json }, ({ sync, caller, show }) => {
        if (id === undefined) {
          const sent = note(sync, caller, { text, paths, to, replyTo, pin })
          return show(sent, () => renderSent(sent))
        }
        if (text) throw new SyncError('bad-argument', '--resolve takes one id and no text.')
        const result = resolveNote(sync, caller, id)
        show(result, () => `Note ${result.resolved} is resolved.`)
      }),
    )
}
