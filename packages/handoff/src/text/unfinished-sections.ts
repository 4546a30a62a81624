import { pathKey } from '@agent-sync/contract'
import { ago, code, formatTime, inline, outputTail, shortPath } from '@agent-sync/contract/internal'
import { MAX_RUN_MS } from '@agent-sync/ledger'
import type { Brief, Unfinished } from '../brief.ts'
import { listSection, type Section } from './layout.ts'

const ENDINGS = {
  aborted: 'The last turn was interrupted',
  failed: 'The last turn failed',
  'cut-off': 'The last turn has no end, and gave its last sign of life',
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
    return listSection(heading, weight, { items, noun, line })
  })
}

function describe(brief: Brief, item: Unfinished, roomChars: number): string {
  switch (item.kind) {
    case 'turn':
      return `${ENDINGS[item.ending]} at ${formatTime(item.at)}${item.reason ? `: ${code(item.reason, 200)}` : '.'}`
    case 'running': {
      const doubt = brief.createdAt - item.startedAt < MAX_RUN_MS ? 'may still be running' : 'was left running'
      const state = `A ${item.what} ${item.certain ? 'is running' : `${doubt} (no end recorded)`}`
      const since = `started ${formatTime(item.startedAt)}, ${ago(item.startedAt, brief.createdAt)}`
      return `${state}, ${since}${folderNote(brief.cwd, item.cwd)}: ${code(item.excerpt, 200)}`
    }
    case 'plan-item':
      return `[ ] ${item.inProgress ? '(in progress) ' : ''}${inline(item.text, 200)}`
    case 'failed-command': {
      const outcome = item.exitCode === null ? 'failed' : `exited ${item.exitCode}`
      const edited = item.editedSince ? '; files were edited since' : ''
      const rerun = item.rerunUnclear ? '; it ran again with an unknown result' : ''
      const line = `${code(item.command, 120)}${folderNote(brief.cwd, item.cwd)} ${outcome}${edited}${rerun}`
      const output = withoutPasses(item.output)
      const tails = [8, 4, 2].map((lines) => outputTail(output, lines))
      return line + (tails.find((tail) => line.length + tail.length + 3 < roomChars) ?? outputTail(output, 1))
    }
    case 'failed-edit':
      return `The last edit of ${shortPath(brief.cwd, item.path)} ${item.denied ? 'was denied' : 'failed'}`
  }
}

/** A test runner's last lines are often those of other tests, which passed. */
function withoutPasses(output: string): string {
  return output.replace(/^[ \t]*(?:ok |\? |=== RUN|(?:--- )?PASS\b|[✓✔√] |\(pass\)).*$/gm, '')
}

/** Names a command's folder, unless it is the usual one. */
export function folderNote(usual: string, cwd: string): string {
  return !cwd || pathKey(cwd) === pathKey(usual) ? '' : ` in ${shortPath(usual, cwd)}`
}
