import { quoted, shortTime } from '@agent-sync/contract/internal'
import type { OpenNote } from '../query/notes.ts'
import type { Receipt } from '../query/receipts.ts'

const NOTE_CHARS = 80

/** `queued (idle; …)`, `delivered at …` and so on. */
export function receiptText({ state, reason, at, reply }: Receipt): string {
  const when = at === undefined ? '' : ` at ${shortTime(at)}`
  return `${state}${when}${reply ? ` in note ${reply}` : ''}${reason ? ` (${reason})` : ''}`
}

/** What the sender is told. */
export function renderSent(note: Receipt & Pick<OpenNote, 'id' | 'to'>): string {
  if (note.to) return `Note ${note.id} to ${note.to}: ${receiptText(note)}.`
  return note.state === 'pinned'
    ? `Pinned as note ${note.id}. Every session in this project gets it, until it is resolved.`
    : `Noted as ${note.id}. Connected agents in this project get it at their next step; the others find it in their inbox.`
}

export function openNoteLine(note: OpenNote): string {
  const { id, from, to, text } = note
  return `- ${id} from ${from}${to ? ` to ${to}` : ''}, ${receiptText(note)}: ${quoted(text, NOTE_CHARS)}`
}
