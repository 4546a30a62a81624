import { pathKey } from '@agent-sync/contract'
import { ago, formatTime, inline, plural, shortPath } from '@agent-sync/contract/internal'
import type { Brief } from '../brief.ts'
import { closingSections, pointSections, summarySection } from './answer-sections.ts'
import { layOut } from './layout.ts'
import { requestSection } from './request-section.ts'
import { unfinishedSections } from './unfinished-sections.ts'
import { workSections } from './work-sections.ts'

/** No brief's text is longer. */
export const MAX_BRIEF_CHARS = 5599

const MAX_ID_CHARS = 100
const MAX_LEFT_OUT_CHARS = 110

const SECTIONS = [requestSection, pointSections, closingSections, unfinishedSections, summarySection, workSections]

/** Markdown for the agent who carries on. When something does not fit, the last line says what, and how to get it. */
export function renderBrief(brief: Brief): string {
  const header = headerOf(brief)
  const sections = SECTIONS.flatMap((sectionsOf) => sectionsOf(brief))
  const footerChars = footerOf(brief, '').length + MAX_LEFT_OUT_CHARS
  const { text, leftOut } = layOut(sections, MAX_BRIEF_CHARS - header.length - footerChars)
  return header + text + (leftOut.length > 0 ? footerOf(brief, inline(leftOut.join(', '), MAX_LEFT_OUT_CHARS)) : '')
}

function headerOf(brief: Brief): string {
  const { participant, sessionId, parentSessionId, forkedFrom, undoneRequests } = brief
  return [
    `# Handoff from ${inline(participant, 30)}: "${inline(brief.title, 80) || 'untitled'}"`,
    `Session ${inline(sessionId, MAX_ID_CHARS)} ${stateOf(brief)}`,
    parentSessionId && `It is a sub-agent of session ${inline(parentSessionId, MAX_ID_CHARS)}.`,
    forkedFrom && `It is a fork of session ${inline(forkedFrom, MAX_ID_CHARS)}, whose brief has the earlier work.`,
    placeOf(brief),
    undoneRequests > 0 &&
      `The user took back ${plural(undoneRequests, 'request')}, not shown here. That did not undo any file changes.`,
  ]
    .filter(Boolean)
    .join('\n')
}

const STATES = { aborted: 'was interrupted', failed: 'stopped on an error', 'cut-off': 'went quiet in mid-turn' }

function stateOf({ activity, lastActiveAt, createdAt, unfinished }: Brief): string {
  if (lastActiveAt === null) return 'has no records.'
  const when = `last active ${ago(lastActiveAt, createdAt)} (${formatTime(lastActiveAt)})`
  if (activity === 'working') return `is STILL AT WORK, ${when}. It may go on changing files.`
  return `${unfinished[0]?.kind === 'turn' ? STATES[unfinished[0].ending] : 'is idle'}, ${when}.`
}

function placeOf({ cwd, worktree, branch }: Brief): string {
  return [
    cwd && `Folder (paths below are relative to it): ${shortPath('', cwd)}`,
    worktree && pathKey(worktree) !== pathKey(cwd) && `Worktree: ${shortPath('', worktree)}`,
    branch && `Branch: ${inline(branch, 80)}`,
  ]
    .filter(Boolean)
    .join('\n')
}

function footerOf({ sessionId }: Brief, leftOut: string): string {
  const id = inline(sessionId, MAX_ID_CHARS)
  return `\n\nLeft out: ${leftOut}. For the rest, run \`agent-sync handoff ${id} --json\` or search that session.`
}
