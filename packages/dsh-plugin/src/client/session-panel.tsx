import type { Item, Lane } from '@agent-sync/core/internal'
import { useCallback, useEffect, useRef, useState } from 'react'
import { useLabel, useLoaded, useTab } from './hooks.ts'
import { Glyph, Outcome, Time } from './parts.tsx'
import { kindName } from './words.ts'

/** What opens under a lane: what can be done with the session, and its items in words. */
export function SessionPanel({
  lane,
  selectedId,
  onSelect,
}: {
  lane: Lane
  selectedId?: number
  onSelect: (id?: number) => void
}) {
  const { words } = useTab()
  return (
    <div className="as-panel">
      <SessionActions session={lane} />
      <ul className="as-rows as-scroll">
        {lane.items.toReversed().map((item) => (
          <ItemRow key={item.id} item={item} isSelected={item.id === selectedId} onSelect={onSelect} />
        ))}
        {lane.isCut && <li className="as-muted">{words.cut}</li>}
      </ul>
    </div>
  )
}

export function SessionActions({
  session,
}: {
  session: Pick<Lane, 'participant' | 'sessionId' | 'shortId' | 'lastSignAt'>
}) {
  const { snapshot, words, chatId, ask, act, compose } = useTab()
  const label = useLabel()
  const [showsBrief, showBrief] = useState(false)
  const { participant, sessionId, shortId } = session
  const isBound = snapshot.chat.binding?.sessionId === sessionId

  return (
    <>
      <div className="as-actions">
        {sessionId !== chatId && (
          <>
            {/* Not the title: what the person sends as their own words must hold no text of a peer's. */}
            <button data-primary onClick={() => compose(words.takeOverRequest(label(participant), shortId))}>
              {words.takeOver}
            </button>
            <button onClick={() => act(ask('bind', isBound ? {} : { session: sessionId }))}>
              {isBound ? words.unbind : words.bind}
            </button>
          </>
        )}
        <button aria-expanded={showsBrief} onClick={() => showBrief(!showsBrief)}>
          {words.brief}
        </button>
        {session.lastSignAt !== undefined && (
          <button onClick={() => act(ask('dismiss', { session: sessionId }))}>{words.dismiss}</button>
        )}
        <code className="as-muted as-end">{shortId}</code>
      </div>
      {showsBrief && <Brief session={sessionId} />}
    </>
  )
}

function Brief({ session }: { session: string }) {
  const { words, ask } = useTab()
  const { value, error } = useLoaded(useCallback(() => ask('brief', { session }), [ask, session]))
  return (
    <pre className="as-text" tabIndex={0} aria-label={words.brief}>
      {(error ?? value ?? words.loading)
        .split(/^##? (.*)$/m)
        .map((part, index) => (index % 2 === 1 ? <b key={index}>{part}</b> : part))}
    </pre>
  )
}

function ItemRow({ item, isSelected, onSelect }: { item: Item; isSelected: boolean; onSelect: (id?: number) => void }) {
  const { words } = useTab()
  return (
    <li>
      <button className="as-line" aria-expanded={isSelected} onClick={() => onSelect(isSelected ? undefined : item.id)}>
        <Time ts={item.ts} />
        <Glyph {...item} />
        {isSelected ? <strong>{kindName(item.kind, words)}</strong> : <span data-kind={item.kind}>{item.text}</span>}
        {item.bySubagent && <span className="as-tag">{words.subagent}</span>}
        <Outcome item={item} />
      </button>
      {isSelected && <Detail key={item.outcome} item={item} />}
    </li>
  )
}

function Detail({ item }: { item: Item }) {
  const { words, ask } = useTab()
  const { value, error } = useLoaded(useCallback(() => ask('detail', { id: item.id }), [ask, item.id]))
  const box = useRef<HTMLDivElement>(null)
  useEffect(() => {
    box.current?.parentElement?.scrollIntoView({ block: 'nearest' })
  }, [value])

  return (
    <div ref={box} className="as-detail">
      <pre className="as-text" data-kind={item.kind}>
        {error ?? (value?.text || item.text || kindName(item.kind, words))}
      </pre>
      {value?.cwd && <p className="as-muted">{words.inFolder(value.cwd)}</p>}
      {value?.output && (
        <pre className="as-text" data-kind="output">
          {value.output}
        </pre>
      )}
    </div>
  )
}
