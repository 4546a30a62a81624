import { messageOf } from '@agent-sync/contract'
import { Command, CommanderError } from '@commander-js/extra-typings'
import manifest from '../package.json' with { type: 'json' }
import { addChanges, addUndo } from './commands/changes.ts'
import { addCoordination } from './commands/coordinate.ts'
import { addHandoff } from './commands/handoff.ts'
import { addMode } from './commands/mode.ts'
import { addNote } from './commands/note.ts'
import { addSearch } from './commands/search.ts'
import { addConnect, addDoctor, addEntries } from './commands/set-up.ts'
import { addShow } from './commands/show.ts'
import { addSessions, addStatus } from './commands/status.ts'
import { addExport, addForget, addIndex } from './commands/store.ts'
import { addTail } from './commands/tail.ts'
import { addUi } from './commands/ui.ts'
import { addWait } from './commands/wait.ts'
import { warn } from './terminal/output.ts'
import { stderr, stdout } from './terminal/streams.ts'

const FOOTER = `
A SESSION is the start of its id, words of its title, or a program's name for its latest.
Exit codes: 0 success, 1 a conflict (check, claim, undo), a time-out (wait) or a problem (doctor), 2 an error.`

export async function run(argv: readonly string[]): Promise<void> {
  try {
    await createProgram().parseAsync(withDefaultCommand(argv.slice(2)), { from: 'user' })
  } catch (error) {
    if (!(error instanceof CommanderError)) warn(`agent-sync: ${messageOf(error)}`)
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2
  }
}

function createProgram(): Command {
  const program = new Command('agent-sync')
    .description("See, search, avoid and continue the work of this project's coding agents.")
    .version(manifest.version)
    .addHelpText('after', FOOTER)
    .showHelpAfterError('Add --help to see what the command takes.')
    .configureOutput({ writeOut: stdout.write, writeErr: stderr.write })
    .exitOverride()

  program.commandsGroup('See and continue:')
  for (const add of [addStatus, addSessions, addSearch, addShow, addChanges, addHandoff, addTail, addUi]) add(program)
  program.commandsGroup('Coordinate:')
  for (const add of [addCoordination, addNote, addWait, addUndo, addMode]) add(program)
  program.commandsGroup('The store:')
  for (const add of [addIndex, addExport, addForget]) add(program)
  program.commandsGroup('Set up:')
  for (const add of [addConnect, addDoctor]) add(program)
  program
    .command('demo')
    .description('watch two agents work on a sample project, in a scratch folder')
    .action(async () => (await import('./demo/demo.ts')).runDemo())
  program.commandsGroup('Started by the agents:')
  addEntries(program)
  return program.helpCommand(false)
}

/** Commander's own default command would take a mistyped command for an argument of `status`. */
function withDefaultCommand(args: string[]): string[] {
  const [first = '-', ...rest] = args
  if (first === 'help') return [...rest, '--help']
  return first.startsWith('-') && !['-h', '--help', '-V', '--version'].includes(first) ? ['status', ...args] : args
}
