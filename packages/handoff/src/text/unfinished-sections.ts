import { pathKey } from '@agent-sync/contract'
import { formatDuration, formatTime } from '@agent-sync/contract/internal'
import type { Brief, Unfinished } from '../brief.ts'
import { listed, type Section } from './layout.ts'
import { code, inline, outputTail, path } from './quote.ts'

const ENDINGS = {
  aborted: 'The last turn was interrupted',
  failed: 'The last turn failed',
  'cut-off': 'The last turn stops without an end',
}

/** Each has a section of its own, so that a long plan cannot push out a failure. */
const GROUPS: { heading: string; noun: string; weight: number; kinds: Unfinished['kind'][] }[] = [
  { heading: 'Unfinished', noun: 'running command', weight: 6, kinds: ['turn', 'running'] },
  { heading: 'Open plan items', noun: 'open plan item', weight: 4, kinds: ['plan-item'] },
  { heading: 'Failures not seen fixed', noun: 'failure', weight: 5, kinds: ['failed-command', 'failed-edit'] },
]

export function unfinishedSections(brief: Brief): Section[] {
  return GROUPS.flatMap(({ heading, noun, weight, kinds }) => {
    const items = brief.unfinished.filter(({ kind }) => kinds.includes(kind))
    // Output is the first thing to give way: a long tail for one failure, a line each for many.
    const line = (item: Unfinished, maxChars: number) => `- ${describe(brief, item, maxChars / items.length)}`
    return items.length > 0 ? { heading, weight, fit: listed({ items, noun, line }) } : []
  })
}

function describe(brief: Brief, item: Unfinished, roomChars: number): string {
  switch (item.kind) {
    case 'turn':
      return `${ENDINGS[item.ending]} at ${formatTime(item.at)}${item.reason ? `: ${code(item.reason, 200)}` : '.'}`
    case 'running': {
      const state = item.certain ? `A ${item.what} is running` : `A ${item.what} may still be running (no end recorded)`
      const since = `started ${formatTime(item.startedAt)}, ${formatDuration(brief.createdAt - item.startedAt)} ago`
      return `${state}, ${since}${folderNote(brief, item.cwd)}: ${code(item.excerpt, 200)}`
    }
    case 'plan-item':
      return `[ ] ${item.inProgress ? '(in progress) ' : ''}${inline(item.text, 200)}`
    case 'failed-command': {
      const outcome = item.exitCode === null ? 'failed' : `exited ${item.exitCode}`
      const edited = item.editedSince ? '; files were edited since' : ''
      const rerun = item.rerunUnclear ? '; it ran again in a command that hides its exit code' : ''
      const line = `${code(item.command, 160)}${folderNote(brief, item.cwd)} ${outcome}${edited}${rerun}`
      const tails = [8, 4, 2].map((lines) => outputTail(item.output, lines))
      return line + (tails.find((tail) => line.length + tail.length + 3 < roomChars) ?? outputTail(item.output, 1))
    }
    case 'failed-edit':
      return `The last edit of ${path(brief.cwd, item.path)} ${item.denied ? 'was denied' : 'failed'}`
  }
}

/** Names a command's folder, unless it is the session's. */
export function folderNote(brief: Brief, cwd: string): string {
  return !cwd || pathKey(cwd) === pathKey(brief.cwd) ? '' : ` in ${path(brief.cwd, cwd)}`
}
