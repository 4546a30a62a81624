import type { PageNote } from '@agent-sync/core/page'
import { type ReactNode, useState } from 'react'
import { useUi } from '../context.ts'
import { Count, Panel, ShortList } from '../parts/cards.tsx'
import { Button, Confirm } from '../parts/controls.tsx'
import { Time } from '../parts/events.tsx'
import { NoteForm } from '../parts/note-form.tsx'
import { Who } from '../parts/who.tsx'
import { useAction } from '../use-action.ts'

const TONES: Partial<Record<PageNote['state'], string>> = {
  queued: 'denied',
  delivered: 'ok',
  answered: 'ok',
  pinned: 'working',
}

export function Notes() {
  const { snapshot, words } = useUi()
  return (
    <Panel name="notes" title={words.notes} summary={<Count of={snapshot.notes} />}>
      <NoteForm />
      <ShortList first={4}>
        {snapshot.notes.map((note) => (
          <li key={note.id}>
            <Note note={note} />
          </li>
        ))}
      </ShortList>
    </Panel>
  )
}

/** A note with its receipt. `children` are further buttons. */
export function Note({ note, children }: { note: PageNote; children?: ReactNode }) {
  const { words, notify } = useUi()
  const { act, isBusy } = useAction()
  const [isReplying, setReplying] = useState(false)
  const { id, from, to, state, cause, offers } = note

  return (
    <>
      <p className="as-head">
        <span>
          <Who actor={from} /> → {to ? <Who actor={to} /> : state === 'unknown' ? '?' : words.everybody}
        </span>
        {cause !== 'for-user' && (
          <span className="as-status" data-tone={TONES[state] ?? 'idle'}>
            {words.receipts[state]}
          </span>
        )}
        <Time ts={note.ts} isRelative />
      </p>
      <p className="as-prose as-short">{note.text}</p>
      {note.answer && <blockquote className="as-prose as-short">{note.answer}</blockquote>}
      {cause && cause !== 'for-user' && <p className="as-muted">{words.causes[cause]}</p>}
      {isReplying ? (
        <NoteForm replyTo={id} onClose={() => setReplying(false)} />
      ) : (
        <div className="as-row">
          {offers.includes('reply') && <Button onClick={() => setReplying(true)}>{words.reply}</Button>}
          {offers.includes('pin') && (
            <Button title={words.pinHint} disabled={isBusy} onClick={() => act('pin', { id })}>
              {words.pin}
            </Button>
          )}
          <Confirm
            label={words.resolve}
            warning={words.resolveWarning}
            isBusy={isBusy}
            onConfirm={() => act('resolve', { id }, () => notify({ text: words.resolved }))}
          />
          {children}
        </div>
      )}
    </>
  )
}
