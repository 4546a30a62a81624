import { hasTerms, searchableText, type Session } from '@agent-sync/bus'
import { type Draft, redact, type SourceAdapter, withoutOwnText } from '@agent-sync/contract'
import type { Detail } from '@agent-sync/contract/parser'
import { createLineFilter } from './line-filter.ts'
import { openMovedOutputs } from './moved-output.ts'
import { isRunning } from './outline.ts'

export interface DeepRead {
  session: Session
  terms: readonly string[]
  isInTime: (event: { ts: number }) => boolean
  excerpt: (text: string) => string
  /** Only so many of a file's last matches are kept, since a common word is all through it. */
  maxMatches: number
}

export type Matcher = ReturnType<typeof createMatcher>

/** Tells what in a file holds all the terms. */
export function createMatcher(adapter: SourceAdapter, path: string, { terms, isInTime, excerpt }: DeepRead) {
  const hasWord = createLineFilter(terms)
  const { hasPointer, wholeText } = openMovedOutputs(adapter, path)
  /** A result does not repeat its command. */
  const openCommands = new Map<string, string>()

  /** An output alone is matched as a detail. */
  function textOf(draft: Draft): string {
    if (draft.kind !== 'command') return searchableText(draft)
    const command = draft.command ?? openCommands.get(draft.key) ?? ''
    if (isRunning(draft)) openCommands.set(draft.key, command)
    else openCommands.delete(draft.key)
    return terms.some((term) => hasTerms(command, [term])) ? searchableText({ ...draft, command }) : command
  }

  return {
    mayMatch: (bytes: Buffer) => hasWord(bytes) || hasPointer(bytes),
    matchesDraft: (draft: Draft) => isInTime(draft) && hasTerms(textOf(draft), terms),
    matchesDetail: (detail: Detail) => isInTime(detail) && hasTerms(wholeText(detail), terms),

    /** Redacted and cut to the match. It must match afterwards too, or a search could confirm a secret letter by letter. */
    show(detail: Detail): Detail[] {
      const text = redact(withoutOwnText(wholeText(detail)))
      // The clone lets go of the whole text, which a slice would keep in memory.
      return text.trim() && hasTerms(text, terms) ? [{ ...detail, text: structuredClone(excerpt(text)) }] : []
    },
  }
}
