import { messageOf } from '@agent-sync/contract'
import { Command, CommanderError } from '@commander-js/extra-typings'
import manifest from '../package.json' with { type: 'json' }
import { addChanges, addUndo } from './commands/changes.ts'
import { addCoordination } from './commands/coordinate.ts'
import { addHandoff } from './commands/handoff.ts'
import { addMode } from './commands/mode.ts'
import { addNote } from './commands/note.ts'
import { addSearch } from './commands/search.ts'
import { addConnect, addDemo, addDoctor, addEntries } from './commands/set-up.ts'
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

/** Under each heading of the help, what adds the commands of these names. */
const GROUPS: Record<string, Record<string, (program: Command) => void>> = {
  'See and continue:': {
    status: addStatus,
    sessions: addSessions,
    search: addSearch,
    show: addShow,
    changes: addChanges,
    handoff: addHandoff,
    tail: addTail,
    ui: addUi,
  },
  'Coordinate:': {
    'check claim release dismiss': addCoordination,
    note: addNote,
    wait: addWait,
    undo: addUndo,
    mode: addMode,
  },
  'The store:': { index: addIndex, export: addExport, forget: addForget },
  'Set up:': { 'connect disconnect': addConnect, doctor: addDoctor, demo: addDemo },
  'Started by the agents:': { 'hook mcp': addEntries },
}

export async function run(argv: readonly string[]): Promise<void> {
  try {
    const args = withDefaultCommand(argv.slice(2))
    await createProgram(args[0]!).parseAsync(args, { from: 'user' })
  } catch (error) {
    if (!(error instanceof CommanderError)) warn(`agent-sync: ${messageOf(error)}`)
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2
  }
}

/** Only the help and a mistyped name need every command. */
function createProgram(name: string): Command {
  const program = new Command('agent-sync')
    .description("See, search, avoid and continue the work of this project's coding agents.")
    .version(manifest.version)
    .addHelpText('after', FOOTER)
    .showHelpAfterError('Add --help to see what the command takes.')
    .configureOutput({ writeOut: stdout.write, writeErr: stderr.write })
    .exitOverride()

  const all = Object.entries(GROUPS).flatMap(([heading, group]) =>
    Object.entries(group).map(([names, add]) => ({ heading, names: names.split(' '), add })),
  )
  const named = all.filter(({ names }) => names.includes(name))
  for (const { heading, add } of named.length > 0 ? named : all) add(program.commandsGroup(heading))
  return program.helpCommand(false)
}

/** Commander's own default command would take a mistyped command for an argument of `status`. */
function withDefaultCommand(args: string[]): string[] {
  const [first = '-', ...rest] = args
  if (first === 'help') return [...rest, '--help']
  return first.startsWith('-') && !['-h', '--help', '-V', '--version'].includes(first) ? ['status', ...args] : args
}
