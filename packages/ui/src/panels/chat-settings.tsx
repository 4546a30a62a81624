import type { Mode } from '@agent-sync/core/page'
import { useState } from 'react'
import { useUi } from '../context.ts'
import { Button, Segments, Toggle } from '../parts/controls.tsx'
import { usePrograms } from '../parts/who.tsx'
import { useAction } from '../use-action.ts'

/** The mode of the chat that the page lies beside, and whom it hears from. */
export function ChatSettings() {
  const { snapshot, words } = useUi()
  const { label } = usePrograms()
  const { act } = useAction()
  const [isChoosing, setChoosing] = useState(false)
  if (!snapshot.chat) return null

  const { mode, participants } = snapshot.chat
  const everybody = snapshot.programs.filter(({ isRead }) => isRead).map(({ participant }) => participant)
  const heard = participants ?? everybody
  const options = Object.entries(words.modes).map(([value, { name, meaning }]) => ({
    value: value as Mode,
    label: name,
    title: meaning,
  }))

  function hear(participant: string, isHeard: boolean): void {
    const next = isHeard ? [...heard, participant] : heard.filter((other) => other !== participant)
    act('mode', { participants: everybody.every((one) => next.includes(one)) ? [] : next })
  }

  return (
    <section className="as-chat as-row" aria-label={words.thisChat}>
      <span className="as-muted">{words.thisChat}</span>
      <Segments label={words.mode} value={mode} options={options} onChange={(next) => act('mode', { mode: next })} />
      {mode !== 'both' && <span className="as-muted">{words.modes[mode].meaning}</span>}
      {(mode === 'both' || mode === 'read') && (
        <div className="as-row" role="group" aria-label={words.hearsFrom}>
          <Button tone="quiet" aria-expanded={isChoosing} onClick={() => setChoosing(!isChoosing)}>
            {words.hearsFrom} {!isChoosing && <strong>{participants?.map(label).join(', ') ?? words.everybody}</strong>}{' '}
            ▾
          </Button>
          {isChoosing &&
            [...new Set([...everybody, ...heard])].map((participant) => (
              <Toggle
                key={participant}
                label={label(participant)}
                checked={heard.includes(participant)}
                // An empty list would mean everybody.
                disabled={heard.length === 1 && heard[0] === participant}
                onChange={(checked) => hear(participant, checked)}
              />
            ))}
        </div>
      )}
    </section>
  )
}
