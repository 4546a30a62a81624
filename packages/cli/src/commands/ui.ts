import { type Command, InvalidArgumentError } from '@commander-js/extra-typings'

export function addUi(program: Command): void {
  program
    .command('ui')
    .description('supervise every agent in your browser, until you press Ctrl+C')
    .option('--port <n>', 'listen on this port; 0 takes any that is free', parsePort)
    .option('--no-open', 'only print the link')
    .action(async (options) => (await import('../ui/main.ts')).runUi(options))
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Give a number from 0 to 65535.')
  return Number(text)
}
