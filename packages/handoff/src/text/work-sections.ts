import { plural } from '@agent-sync/contract/internal'
import type { Brief, FileChange, SubagentWork } from '../brief.ts'
import { type List, listed, type Section } from './layout.ts'
import { code, inline, path } from './quote.ts'
import { folderNote } from './unfinished-sections.ts'

const DISK_NOTES = {
  'as-left': '',
  'modified-since': 'modified on disk since',
  missing: 'now missing from disk',
  'exists-again': 'but exists on disk',
}

export function workSections(brief: Brief): Section[] {
  const { cwd, fileChanges } = brief
  const isChecked = fileChanges.some(({ disk }) => disk)
  const differs = ({ disk = 'as-left' }: FileChange) => Number(disk !== 'as-left')
  return [
    section(`Changed files (${fileChanges.length}${isChecked ? ', checked against the disk' : ''})`, 5, {
      items: fileChanges.toReversed().sort((a, b) => differs(b) - differs(a)),
      noun: 'changed file',
      line: (change) => fileLine(cwd, change),
      arrange: (lines) => lines.sort(),
    }),
    section('Possibly changed (by a command or an incomplete edit)', 1.5, {
      items: brief.filesPossiblyChanged,
      noun: 'possibly changed file',
      line: (file) => `- ${path(cwd, file)}`,
    }),
    section('Sub-agents, latest first', 4, {
      items: brief.subagents.toReversed(),
      noun: 'sub-agent',
      line: (work, maxChars) => subagentLines(cwd, work, maxChars / brief.subagents.length),
    }),
    section('Commands, oldest first, with their last results', 2.5, {
      items: brief.keyCommands.toReversed(),
      noun: 'recent command',
      line: (command) => commandLine(brief, command),
      arrange: (lines) => lines.reverse(),
    }),
    section('Completed plan items', 1, {
      items: brief.completedPlanItems.toReversed(),
      noun: 'completed plan item',
      line: (text) => `- [x] ${inline(text, 100)}`,
      arrange: (lines) => lines.reverse(),
    }),
  ].flat()
}

function section<Item>(heading: string, weight: number, list: List<Item>): Section[] {
  return list.items.length > 0 ? [{ heading, weight, fit: listed(list) }] : []
}

function fileLine(cwd: string, change: FileChange): string {
  const notes = [change.removed && 'removed', change.disk && DISK_NOTES[change.disk]].filter(Boolean)
  return `- ${path(cwd, change.path)}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}`
}

function commandLine(brief: Brief, { command, cwd, exitCode, runs, failures }: Brief['keyCommands'][number]): string {
  const history = runs > 1 ? ` (${runs} runs${failures > 0 ? `, ${failures} failed` : ''})` : ''
  return `- ${code(command, 140)}${folderNote(brief, cwd)}: ${outcomeOf({ exitCode })}${history}`
}

function outcomeOf({ exitCode }: { exitCode: number | null }): string {
  return exitCode === null ? 'no exit code' : `exit ${exitCode}`
}

const MAX_SUBAGENT_FILES = 4

function subagentLines(cwd: string, work: SubagentWork, roomChars: number): string {
  const { activity, task, conclusion, filesChanged, commands, unfinished } = work
  const textChars = Math.min(600, Math.max(80, Math.floor(roomChars / 4)))
  const facts = [
    activity === 'working' ? 'still at work' : activity,
    unfinished.length > 0 && `${plural(unfinished.length, 'thing')} unfinished`,
  ]
  const files = filesChanged.slice(0, MAX_SUBAGENT_FILES).map((file) => path(cwd, file))
  const last = commands.at(-1)
  const more = filesChanged.length > files.length ? ` and ${filesChanged.length - files.length} more` : ''
  return [
    `- Session ${inline(work.sessionId, 60)} (${facts.filter(Boolean).join(', ')})`,
    `Task: "${inline(task ?? work.title, textChars)}"`,
    files.length > 0 && `Changed: ${inline(files.join(', '), textChars * 2)}${more}`,
    last && `Ran ${plural(commands.length, 'command')}, last ${code(last.command, 60)}: ${outcomeOf(last)}`,
    conclusion && `Concluded: "${inline(conclusion, textChars)}"`,
  ]
    .filter(Boolean)
    .join('\n  ')
}
