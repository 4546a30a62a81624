import { hasTerms } from '@agent-sync/bus'
import { redact, withoutOwnText } from '@agent-sync/contract'
import type { Detail } from '@agent-sync/contract/parser'
import { createLineFilter } from './line-filter.ts'

export interface DeepRead {
  terms: readonly string[]
  isInTime: (event: { ts: number }) => boolean
  excerpt: (text: string) => string
  /** Otherwise only a file's last matches are kept, since redacting all of a common word's costs more than the read. */
  keepsAll: boolean
}

export interface Matches {
  /** The bulky texts that hold all the terms, redacted and cut to the match by `excerpt`. */
  details: Detail[]
  /** The newest time among those that were not kept. */
  droppedTs: number
}

const LAST_MATCHES_CHARS = 1_000_000

/** A reader's `deep` option, with what it has gathered. */
export function gatherMatches(deep: DeepRead, complete: (detail: Detail) => Detail) {
  const earlier: Detail[] = []
  const last: Detail[] = []
  let lastChars = 0
  let droppedTs = -Infinity

  return {
    wants: createLineFilter(deep.terms),
    add(found: Detail): void {
      if (!deep.isInTime(found)) return
      const detail = complete(found)
      if (!hasTerms(detail.text, deep.terms)) return
      while (lastChars > LAST_MATCHES_CHARS) {
        const oldest = last.shift()!
        lastChars -= oldest.text.length
        if (deep.keepsAll) earlier.push(...shown(oldest, deep))
        else droppedTs = Math.max(droppedTs, oldest.ts)
      }
      last.push(detail)
      lastChars += detail.text.length
    },
    finish: (): Matches => ({ details: [...earlier, ...last.flatMap((detail) => shown(detail, deep))], droppedTs }),
  }
}

function shown(detail: Detail, { terms, excerpt }: DeepRead): Detail[] {
  // Matched again afterwards, or a search could confirm a secret letter by letter.
  const text = redact(withoutOwnText(detail.text))
  // The clone lets go of the whole text, which a slice would keep in memory.
  return text.trim() && hasTerms(text, terms) ? [{ ...detail, text: structuredClone(excerpt(text)) }] : []
}
