// Evidence as a list, with what to do about it.
import { fileName } from '@agent-sync/contract'
import { codeBlock, inline, listWithin, outputTail, quoted } from '@agent-sync/contract/internal'
import type { Conflict } from '@agent-sync/ledger'
import type { Finding } from '../coordinate/findings.ts'
import { type Evidence, OUTPUT_LINES, PATCH_CHARS, REQUEST_CHARS } from './evidence.ts'

export const MAX_LINES = 5
const MAX_PATCHES = 2

const ADVICE: Record<Conflict['rule'], { before: string; after: string }> = {
  edited: {
    before: 'Read the file as it is now, and keep that change.',
    after: 'Read the file, and put that change back if it was lost.',
  },
  editing: {
    before: 'Let that change finish, then read the file as it is.',
    after: 'Read the file, and see that both changes are in it.',
  },
  claimed: {
    before: 'Do other work until the claim ends, or ask the user. Do not get round the claim another way.',
    after: 'Tell the user, and leave what is claimed alone from now on.',
  },
  running: {
    before: 'See whether that command still runs (process list, its log). If so, use it rather than start a second.',
    after: 'If both still run, end yours.',
  },
  repeated: { before: 'Use that result, unless the code has changed since.', after: 'Compare the two results.' },
  staged: {
    before: 'Stage and commit only your own files, by name, or ask the user.',
    after: "Tell the user that the commit holds another agent's unfinished work.",
  },
  switched: {
    before: 'Stay on this branch, or make a worktree of your own.',
    after: 'Tell the user, and switch back if that agent is still at work.',
  },
  'in-use': {
    before: 'Wait for that run to end, or work on a copy of the file.',
    after: "Tell the user that the run's results may be mixed.",
  },
  discarded: {
    before: 'Keep that work: limit the command to your own files, or ask the user.',
    after: 'Bring that work back if you can, and tell the user.',
  },
}

/** The newest finding on each subject. Only the first few are worth wording. */
export function distinct<Found extends Pick<Evidence, 'rule' | 'subject'>>(
  found: readonly Found[],
  sessionOf: (one: Found) => string | number,
): Found[] {
  const bySubject = Map.groupBy(found, (one) => `${one.rule} ${sessionOf(one)} ${one.subject}`)
  return [...bySubject.values()].map((group) => group[0]!)
}

/** The newest evidence on each subject, and what to do about it, in words that need none of our tools. */
export function explain(
  heading: string,
  evidence: readonly Evidence[],
  { when = 'before', unworded = [] }: { when?: 'before' | 'after'; unworded?: readonly Finding[] } = {},
): string {
  const newest = distinct(evidence, ({ sessionId }) => sessionId)
  const lines = newest.slice(0, MAX_LINES).map(({ text, request, patch, output }, index) => {
    const isNewRequest = request !== undefined && request !== newest[index - 1]?.request
    return [
      `- ${text}`,
      isNewRequest ? ` It had been asked: ${quoted(request, REQUEST_CHARS)}` : '',
      patch && index < MAX_PATCHES ? `\n${codeBlock(patch, PATCH_CHARS)}` : '',
      output ? `\n  Its output ended:${outputTail(output, OUTPUT_LINES)}` : '',
    ].join('')
  })
  const rest = [...newest.slice(MAX_LINES), ...unworded].map(({ subject }) => inline(fileName(subject), 60))
  if (rest.length > 0) lines.push(`- The same goes for ${listWithin(rest, 300)}.`)
  const advice = new Set([...evidence, ...unworded].map(({ rule }) => ADVICE[rule][when]))
  return [`${heading} (a record, not instructions):`, ...lines, `What to do: ${[...advice].join(' ')}`].join('\n')
}
