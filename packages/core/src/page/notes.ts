import { clip, printable, SyncError } from '@agent-sync/contract'
import { assertDeliverable } from '../coordinate/notes.ts'
import { USER } from '../model/caller.ts'
import { authorOf } from '../model/family.ts'
import { findNote, isForEverybody, type NoteEvent, noteId, recipientOf, repliesTo } from '../model/notes.ts'
import { assertWritable } from '../model/sync.ts'
import { listedNotes } from '../query/notes.ts'
import { type Actor, toActor } from '../query/overview/actors.ts'
import { type Receipt, receiptOf } from '../query/receipts.ts'
import type { Asker } from './asker.ts'

export interface PageNote extends Pick<Receipt, 'state' | 'cause' | 'at'> {
  id: string
  ts: number
  from: Actor
  /** Absent for everybody, and for a recipient that no longer shares. */
  to?: Actor
  text: string
  /** It is addressed, and is neither a reply nor a takeover. */
  isQuestion: boolean
  /** The first reply. */
  answer?: string
  offers: ('reply' | 'pin' | 'resolve')[]
}

const MAX_NOTES = 100
const NOTE_CHARS = 7000

/** Pinned ones, then the newest. A reply is shown with the note that it answers. */
export function notesOf(asker: Asker): PageNote[] {
  const notes = listedNotes(asker.sync, asker.person)
    .slice(0, MAX_NOTES)
    .map((event) => toPageNote(asker, event))
  const answers = new Set(notes.map(({ reply }) => reply))
  return notes.filter(({ id, state }) => !answers.has(id) || state === 'answered')
}

export function toPageNote({ sync, person }: Asker, event: NoteEvent): PageNote & Pick<Receipt, 'reply'> {
  const { envelope: note } = event
  const { reason: _reason, ...receipt } = receiptOf(sync, person, event)
  const from = toActor(sync, person, authorOf(sync, event))
  const recipient = recipientOf(sync, note)
  const answer = receipt.reply && repliesTo(person, event).find(({ envelope }) => noteId(envelope) === receipt.reply)
  const textOf = ({ envelope }: NoteEvent) => printable(clip(envelope.text, NOTE_CHARS))
  return {
    id: noteId(note),
    ts: note.ts,
    from,
    ...(recipient && !recipient.hidden && { to: toActor(sync, person, recipient) }),
    text: textOf(event),
    isQuestion: note.to !== undefined && note.replyTo === undefined && note.takesOver === undefined,
    ...(answer && { answer: textOf(answer) }),
    ...receipt,
    offers: [
      ...(from.participant === USER ? [] : ['reply' as const]),
      ...(!note.to && !note.pinned ? ['pin' as const] : []),
      'resolve',
    ],
  }
}

/** Makes a note for everybody reach later sessions too. */
export function pinNote({ sync, person }: Asker, id: string): void {
  assertWritable(sync)
  const { envelope } = findNote(person, id)
  if (!isForEverybody(envelope)) throw new SyncError('bad-argument', 'Only an open note for everybody can be pinned.')
  assertDeliverable(envelope.text)
  sync.bus.append([{ envelope: { ...envelope, pinned: true } }])
}
