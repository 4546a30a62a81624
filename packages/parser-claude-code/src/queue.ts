// A queued prompt is emitted at once, since the saved state must hold no text. It is dropped if it is logged again or withdrawn.
import { emitInterjection, type Entry, hashText, type Said } from '@agent-sync/contract/parser'
import type { State } from './session.ts'

const MAX_QUEUED = 16

/** Takes every message that enters the queue, and emits it if it is `said`. */
export function noteQueued(entry: Entry<State>, message: string, said: Said | undefined): void {
  const { ts, state } = entry
  const hash = hashText(message.trim())
  state.queued = state.queued?.filter((earlier) => earlier.hash !== hash)
  if (!said) return
  state.queued = [...(state.queued ?? []), { hash, ts }].slice(-MAX_QUEUED)
  emitInterjection({ ...entry, id: `${ts}:${hash}` }, { ...said, via: 'queue' })
}

/** An envelope cannot be deleted, but in merging a prompt gives way to a heartbeat, which no reader shows. */
export function dropQueued({ state, sink }: Entry<State>, message: string): void {
  const hash = state.queued && hashText(message.trim())
  const found = state.queued?.find((earlier) => earlier.hash === hash)
  if (!found) return
  state.queued = state.queued?.filter((earlier) => earlier !== found)
  sink.emit({ key: `prompt:${found.ts}:${hash}`, kind: 'heartbeat', ts: found.ts })
}
