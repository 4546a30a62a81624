import { oneLine } from '@agent-sync/contract'
import { formatTime } from '@agent-sync/contract/internal'
import { receiptText, type Status } from '@agent-sync/core/internal'
import { paint } from '../terminal/output.ts'
import { dim, table } from '../terminal/table.ts'
import { participantCell } from './events.ts'

const TEXT_CHARS = 200

/** The sections of `status` on open notes and on today's stopped calls. */
export function noteSections({ notes, moreNotes, stopped }: Status): string[] {
  const noteRows = notes.flatMap((note) => {
    const row = [note.id, `${note.from}${note.to ? ` → ${note.to}` : ''}`, note.state, oneLine(note.text, TEXT_CHARS)]
    return note.reason || note.reply ? [row, ['', '', '', dim(`└ ${note.reason ?? receiptText(note)}`)]] : [row]
  })
  const stopRows = stopped.map(({ actor, ts, ran, rule, subject, evidence }) => [
    formatTime(ts).slice(11, 16),
    participantCell(actor.participant),
    actor.shortId,
    `${ran ? 'warned' : 'stopped'}: ${rule} by ${evidence.actor.participant}`,
    subject,
  ])
  const more = moreNotes > 0 ? `\n${paint('dim', `${moreNotes} more: agent-sync search --kind note`)}` : ''
  return [
    ...(notes.length > 0 ? [`${paint('bold', 'Open notes')}\n${table(noteRows, { fit: true })}${more}`] : []),
    ...(stopped.length > 0 ? [`${paint('bold', 'Stopped today')}\n${table(stopRows, { fit: true })}`] : []),
  ]
}
