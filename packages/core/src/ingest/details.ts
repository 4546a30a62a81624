import { clipMiddle } from '@agent-sync/contract/internal'
import { envelopeId, redact, withoutOwnText } from '@agent-sync/contract'
import type { Detail } from '@agent-sync/contract/parser'
import { type Caller, identify } from '../model/caller.ts'
import { namesExcluded } from '../model/exclusion.ts'
import { assertWritable, type Sync } from '../model/sync.ts'
import { mayKeepDetail } from './outputs.ts'

/** `call` is the key of its event, which for reasoning is the prompt that it follows. */
export type LiveDetail = Detail & { call: string }

const MAX_DETAIL_CHARS = 100_000

/**
 * Keeps whole inputs, outputs and reasoning for a deep search, for a program whose files we do not read. Record their
 * events first. The text of files that were only read is never kept.
 */
export function recordDetails(sync: Sync, caller: Caller, details: readonly LiveDetail[]): void {
  assertWritable(sync)
  const { bus } = sync
  const ref = identify(sync, caller)
  const session = bus.sessions.find(ref)
  if (!session || session.hidden) return

  for (const detail of details) {
    const owner = bus.events.find({ ...ref, id: envelopeId(ref, detail.call) })
    if (!owner || !mayKeepDetail(owner.envelope, detail) || namesExcluded(sync, detail.text, caller.cwd)) continue
    const text = clipMiddle(redact(withoutOwnText(detail.text)), MAX_DETAIL_CHARS)
    bus.write(() => {
      // The session may have turned private, or been forgotten, while the text was redacted.
      const isShared = !bus.sessions.get(session.id).hidden && bus.events.find(owner.envelope)
      if (isShared && text.trim()) bus.details.add(owner.id, { ...detail, text })
    })
  }
}
