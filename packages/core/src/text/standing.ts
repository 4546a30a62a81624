import { code, formatDuration } from '@agent-sync/contract/internal'
import type { Standing } from '../query/standing.ts'
import { type Line, listLine, quoteLine } from './work-lines.ts'

/** What a session was asked, what runs, and its last word: three groups of at most one line, in that order. */
export function standingLines({ request, running, lastWord }: Standing, nowMs: number, maxChars: number): Line[][] {
  const runs = running.toReversed().map((run) => `${code(run.command, 80)} (${runText(run, nowMs)})`)
  return [
    request === null ? [] : [quoteLine('was asked', request, maxChars)],
    runs.length > 0 ? [listLine('runs', runs, maxChars)] : [],
    lastWord ? [quoteLine(lastWord.isFinal ? 'concluded:' : 'last said', lastWord.text, maxChars)] : [],
  ]
}

export function runText({ startedAt, isUnsure }: Standing['running'][number], nowMs: number): string {
  const age = formatDuration(nowMs - startedAt)
  return isUnsure ? `started ${age} ago, no end recorded` : `for ${age}`
}
