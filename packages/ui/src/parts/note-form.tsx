import type { Actor } from '@agent-sync/core/page'
import { useState } from 'react'
import { useRemembered, useUi } from '../context.ts'
import { useAction } from '../use-action.ts'
import { Button, Choice, Toggle } from './controls.tsx'
import { usePrograms } from './who.tsx'

/** With neither `to` nor `replyTo`, the person chooses who gets it. */
export function NoteForm({ to, replyTo, onClose }: { to?: string; replyTo?: string; onClose?: () => void }) {
  const { snapshot, words, notify, id } = useUi()
  const { option } = usePrograms()
  const { act, isBusy } = useAction()
  const [text, setText] = useRemembered(`${id} draft ${to} ${replyTo}`, '')
  const [chosen, choose] = useState<Actor>()
  const [pin, setPin] = useState(false)
  const isFree = !to && !replyTo
  // The chosen one stays, or its leaving the timeline would send the note to everybody.
  const known = [...snapshot.live, ...snapshot.lanes, ...(chosen ? [chosen] : [])].filter((one) => !one.isPrivate)
  const sessions = new Map(known.map((one) => [one.sessionId, one]))

  function send(): void {
    if (!text.trim()) return
    act('note', { text, to: to ?? chosen?.sessionId, replyTo, pin: pin && !chosen }, ({ state, cause }) => {
      notify({ text: [words.sent, cause ? words.causes[cause] : words.receipts[state]].join(' · ') })
      setText('')
      setPin(false)
      onClose?.()
    })
  }

  return (
    <div className="as-form as-stack">
      <textarea
        rows={2}
        autoFocus={!isFree}
        aria-label={replyTo ? words.reply : words.note}
        placeholder={replyTo ? words.reply : words.noteHint}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={({ key, ctrlKey, metaKey }) => key === 'Enter' && (ctrlKey || metaKey) && send()}
      />
      <div className="as-row">
        {isFree && (
          <Choice
            label={words.recipient}
            none={words.toEverybody}
            value={chosen?.sessionId}
            options={[...sessions.values()].map(option)}
            onChange={(session) => choose(sessions.get(session ?? ''))}
          />
        )}
        {isFree && !chosen && <Toggle label={words.pin} title={words.pinHint} checked={pin} onChange={setPin} />}
        <span className="as-end" />
        {onClose && <Button onClick={onClose}>{words.cancel}</Button>}
        <Button tone="primary" disabled={isBusy || !text.trim()} onClick={send}>
          {words.send}
        </Button>
      </div>
    </div>
  )
}
