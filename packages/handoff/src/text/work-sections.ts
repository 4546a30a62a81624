import { isWithin, pathKey } from '@agent-sync/contract'
import { code, inline, plural, shortPath } from '@agent-sync/contract/internal'
import type { Brief, FileChange, KeyCommand, SubagentWork } from '../brief.ts'
import { listSection, type Section } from './layout.ts'
import { folderNote } from './unfinished-sections.ts'

const DISK_NOTES = {
  'as-left': '',
  'modified-since': 'modified on disk since',
  missing: 'now missing from disk',
  'exists-again': 'but exists on disk',
}

const MAX_COMMANDS = 6
const DELAYS = { check: 0, branch: 0.1, git: 0.2, other: 2 }

export function workSections(brief: Brief): Section[] {
  const { cwd, fileChanges, diff, keyCommands } = brief
  const listed = new Set(fileChanges.map(({ path }) => path))
  const fileFolder = otherFolder(
    cwd,
    fileChanges.map(({ path }) => path.replace(/[\\/][^\\/]*$/, '')),
  )
  const commandFolder = otherFolder(
    cwd,
    keyCommands.map((command) => command.cwd),
  )
  const facts = [
    fileChanges.length,
    diff && `+${diff.added} -${diff.removed} lines`,
    fileChanges.some(({ disk }) => disk) && 'checked against the disk',
  ]
  const differs = ({ disk = 'as-left' }: FileChange) => Number(disk !== 'as-left')
  // The latest of each kind, then the one before, and other commands last.
  const rank = (command: KeyCommand) =>
    keyCommands.slice(keyCommands.indexOf(command)).filter(({ kind }) => kind === command.kind).length +
    DELAYS[command.kind]
  const commands = keyCommands.toSorted((a, b) => rank(a) - rank(b))
  return [
    ...listSection(`Changed files${folderNote(cwd, fileFolder)} (${facts.filter(Boolean).join(', ')})`, 3.5, {
      items: fileChanges.toReversed().sort((a, b) => differs(b) - differs(a)),
      noun: 'changed file',
      line: (change) => fileLine(fileFolder, change),
      order: (a, b) => (a.path < b.path ? -1 : 1),
    }),
    ...listSection('Possibly changed (during its calls)', 0.7, {
      items: brief.filesPossiblyChanged.filter((path) => !listed.has(path)),
      noun: 'possibly changed file',
      line: (file) => `- ${shortPath(cwd, file)}`,
    }),
    ...listSection('Sub-agents, latest first', 4, {
      items: brief.subagents.toReversed(),
      noun: 'sub-agent',
      line: (work, maxChars) => subagentLines(cwd, work, maxChars / brief.subagents.length),
    }),
    ...listSection(`Commands that matter${folderNote(cwd, commandFolder)}, with their last results`, 2.5, {
      items: commands.slice(0, MAX_COMMANDS),
      line: (command) => commandLine(commandFolder, command),
      order: (a, b) => keyCommands.indexOf(a) - keyCommands.indexOf(b),
    }),
    ...listSection('Completed plan items', 0.1, {
      items: [...brief.completedPlanItems.entries()].reverse(),
      line: ([, text]) => `- [x] ${inline(text, 100)}`,
      order: ([a], [b]) => a - b,
    }),
  ]
}

/** Where all the work is in one place outside the session's folder, such as a worktree, that is named only once. */
function otherFolder(cwd: string, folders: readonly string[]): string {
  const holds = (outer: string, inner: string) => isWithin(pathKey(outer), pathKey(inner))
  let shared = folders[0] ?? ''
  for (const folder of folders) while (shared && !holds(shared, folder)) shared = shared.replace(/[\\/]?[^\\/]*$/, '')
  return shared && !holds(cwd, shared) && !holds(shared, cwd) ? shared : cwd
}

function fileLine(cwd: string, { path, removed, disk }: FileChange): string {
  const notes = [removed && 'removed', disk && DISK_NOTES[disk]].filter(Boolean)
  return `- ${shortPath(cwd, path)}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}`
}

function commandLine(
  folder: string,
  { kind, command, cwd, outcome, exitCode, runs, failures, made }: KeyCommand,
): string {
  if (made) return `- Made ${code(made, 140)}`
  const verdict = kind === 'check' && outcome !== 'unknown' ? outcome : undefined
  const result = verdict ?? (exitCode === null ? 'result unknown' : `exit ${exitCode}`)
  const history = runs > 1 ? ` (${runs} runs${failures > 0 ? `, ${failures} failed` : ''})` : ''
  const stay = `cd ${cwd} && `
  return `- ${code(command.startsWith(stay) ? command.slice(stay.length) : command, 110)}${folderNote(folder, cwd)}: ${result}${history}`
}

const MAX_SUBAGENT_FILES = 4

function subagentLines(cwd: string, work: SubagentWork, roomChars: number): string {
  const { activity, task, conclusion, filesChanged, commands, unfinished } = work
  const textChars = Math.min(600, Math.max(80, Math.floor(roomChars / 4)))
  const facts = [
    activity === 'working' ? 'still at work' : activity,
    unfinished.length > 0 && `${plural(unfinished.length, 'thing')} unfinished`,
  ]
  const files = filesChanged.slice(0, MAX_SUBAGENT_FILES).map((file) => shortPath(cwd, file))
  const more = filesChanged.length > files.length ? ` and ${filesChanged.length - files.length} more` : ''
  return [
    `- Session ${inline(work.sessionId, 60)} (${facts.filter(Boolean).join(', ')})`,
    `Task: "${inline(task ?? work.title, textChars)}"`,
    files.length > 0 && `Changed: ${inline(files.join(', '), textChars * 2)}${more}`,
    commands.length > 0 && `Ran ${plural(commands.length, 'command')}, last ${code(commands.at(-1)!.command, 60)}`,
    conclusion && `Concluded: "${inline(conclusion, textChars)}"`,
  ]
    .filter(Boolean)
    .join('\n  ')
}
