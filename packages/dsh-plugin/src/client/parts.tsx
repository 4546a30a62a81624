// Small pieces that several sections share.
import type { Actor, Item } from '@agent-sync/core/internal'
import { type ReactNode, useId } from 'react'
import { clock, exactDuration } from './format.ts'
import { useLabel, useTab } from './hooks.ts'

export function Card({
  title,
  count,
  tools,
  children,
}: {
  title: string
  count?: number
  tools?: ReactNode
  children: ReactNode
}) {
  const id = useId()
  return (
    <section className="as-card" aria-labelledby={id}>
      <header>
        <h3 id={id}>{title}</h3>
        {count ? <span className="as-count">{count}</span> : null}
        {tools}
      </header>
      {children}
    </section>
  )
}

export function Badge({ participant }: { participant: string }) {
  return (
    <span className="as-badge" data-participant={participant}>
      {useLabel()(participant)}
    </span>
  )
}

/** The program, and which of its sessions. */
export function Who({ actor }: { actor: Actor }) {
  const { chatId, words } = useTab()
  const label = useLabel()
  const isChat = actor.sessionId === chatId
  return (
    <strong className="as-who" data-participant={actor.participant} title={actor.shortId}>
      {isChat ? words.thisChat : label(actor.participant)}
    </strong>
  )
}

export function Time({ ts }: { ts: number }) {
  const { snapshot, words } = useTab()
  return <time>{clock(ts, snapshot.now, words)}</time>
}

export function Glyph({ kind, outcome }: { kind: string; outcome?: string }) {
  return <i className="as-glyph" data-kind={kind} data-outcome={outcome} aria-hidden />
}

/** How it ended and how long it took. Nothing for what simply worked at once. */
export function Outcome({ item }: { item: Item }) {
  const { words } = useTab()
  const { kind, outcome, exitCode, ts, endTs } = item
  const isRun = kind === 'command'
  if (!outcome || (outcome === 'ok' && !isRun)) return null
  const ending = exitCode ? words.exit(exitCode) : words.outcomes[outcome]
  return (
    <span className="as-outcome" data-tone={outcome}>
      {isRun && endTs - ts >= 1000 ? `${ending} · ${exactDuration(endTs - ts, words)}` : ending}
    </span>
  )
}

/** Radio buttons, so that the arrow keys work as they do everywhere. */
export function Segments<Value extends string | number>(props: {
  label: string
  value: Value
  options: { value: Value; label: string; title?: string }[]
  onChange: (value: Value) => void
}) {
  const name = useId()
  return (
    <div className="as-segments" role="radiogroup" aria-label={props.label}>
      {props.options.map(({ value, label, title }) => (
        <label key={value} title={title}>
          <input type="radio" name={name} checked={value === props.value} onChange={() => props.onChange(value)} />
          {label}
        </label>
      ))}
    </div>
  )
}

export function Toggle(props: {
  label: string
  checked: boolean
  disabled?: boolean
  title?: string
  onChange: (checked: boolean) => void
}) {
  return (
    <label className="as-toggle" title={props.title}>
      <input
        type="checkbox"
        checked={props.checked}
        disabled={props.disabled}
        onChange={(event) => props.onChange(event.target.checked)}
      />
      {props.label}
    </label>
  )
}
