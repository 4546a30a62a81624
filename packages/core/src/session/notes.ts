// What the moments of a session mean for its notes.
import { frame } from '@agent-sync/contract'
import { HOLD_SENTENCE } from '@agent-sync/contract/internal'
import type { Caller } from '../model/caller.ts'
import type { Sync } from '../model/sync.ts'
import { acknowledgeDigest } from '../news/cursor.ts'
import { allowHolds, holdForNotes, markNotes, requeueNotes } from '../news/notes.ts'
import type { Digest } from '../text/digest.ts'
import { digestViewer } from './digest.ts'

export function notesOf(sync: Sync, caller: Caller) {
  const viewer = () => digestViewer(sync, caller)
  let offered: string[] = []

  return {
    start: (options: { isRestart?: boolean | undefined }) => requeueNotes(sync, viewer(), options),
    prompt: () => allowHolds(sync, viewer()),

    /** Its news counts as told. Its notes come again unless `confirm` follows. Call it as the only writer. */
    takeDigest({ text, cursor: { notes = [], ...cursor } = {} }: Digest): string | undefined {
      acknowledgeDigest(sync, caller, cursor)
      offered = notes
      if (notes.length > 0) markNotes(sync, viewer(), notes, 'offered')
      return text
    },

    confirm(): void {
      if (offered.length > 0) markNotes(sync, viewer(), offered, 'handed')
    },

    finishing: (isAwaited: () => boolean) =>
      sync.settings.watch && holdForNotes(sync, viewer(), isAwaited) ? frame(HOLD_SENTENCE) : undefined,
  }
}
