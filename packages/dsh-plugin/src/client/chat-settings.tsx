import type { Mode } from '@agent-sync/core/internal'
import { useLabel, useTab } from './hooks.ts'
import { Segments, Toggle } from './parts.tsx'

/** This chat's mode, and whom it hears from. */
export function ChatSettings() {
  const { snapshot, words, ask, act } = useTab()
  const label = useLabel()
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
    act(ask('mode', { participants: everybody.every((one) => next.includes(one)) ? [] : next }))
  }

  return (
    <section className="as-chat" aria-label={words.thisChat}>
      <span className="as-muted">{words.thisChat}</span>
      <Segments
        label={words.mode}
        value={mode}
        options={options}
        onChange={(next) => act(ask('mode', { mode: next }))}
      />
      {mode !== 'both' && <span className="as-muted">{words.modes[mode].meaning}</span>}
      {(mode === 'both' || mode === 'read') && (
        <div role="group" aria-label={words.hearsFrom}>
          <span className="as-muted">{words.hearsFrom}</span>
          {[...new Set([...everybody, ...heard])].map((participant) => {
            const isHeard = heard.includes(participant)
            // An empty list would mean everybody.
            const isLast = isHeard && heard.length === 1
            return (
              <Toggle
                key={participant}
                label={label(participant)}
                checked={isHeard}
                disabled={isLast}
                onChange={(checked) => hear(participant, checked)}
              />
            )
          })}
        </div>
      )}
    </section>
  )
}
