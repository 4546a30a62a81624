import { type ComponentProps, type KeyboardEvent, type ReactNode, useState } from 'react'
import { useUi } from '../context.ts'

type ButtonProps = Omit<ComponentProps<'button'>, 'onClick'> & { onClick?: () => void; tone?: 'primary' | 'quiet' }

/** A double click's second half does nothing, since another button may have moved under it by then. */
export function Button({ onClick, tone, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className="as-button"
      data-look={tone}
      onClick={(event) => (event.detail > 1 ? event.preventDefault() : onClick?.())}
      onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
      {...rest}
    />
  )
}

/** For what cannot be taken back: the first click only says what the second will do. */
export function Confirm(props: { label: string; warning: string; isBusy: boolean; onConfirm: () => void }) {
  const { words } = useUi()
  const [isAsking, setAsking] = useState(false)
  if (!isAsking) return <Button onClick={() => setAsking(true)}>{props.label}…</Button>
  return (
    <div className="as-confirm as-row" role="group" aria-label={props.label}>
      <p>{props.warning}</p>
      <Button tone="primary" autoFocus disabled={props.isBusy} onClick={props.onConfirm}>
        {props.label}
      </Button>
      <Button onClick={() => setAsking(false)}>{words.cancel}</Button>
    </div>
  )
}

/** One stop for Tab, if one of its buttons has `tabIndex` 0. The arrow keys move the focus, and choose nothing. */
export function Toolbar(props: { label: string; className?: string; children: ReactNode }) {
  function move(event: KeyboardEvent<HTMLElement>): void {
    const buttons = [...event.currentTarget.querySelectorAll('button')]
    const at = buttons.findIndex((button) => button === event.target)
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: buttons.length - 1 }[event.key]
    if (to === undefined) return
    event.preventDefault()
    buttons[to]?.focus()
  }
  return (
    <div role="toolbar" className={props.className} aria-label={props.label} onKeyDown={move}>
      {props.children}
    </div>
  )
}

export function Segments<const Value extends string>(props: {
  label: string
  value: string
  options: { value: Value; label: string; title?: string }[]
  onChange: (value: Value) => void
}) {
  const focusable = props.options.find(({ value }) => value === props.value) ?? props.options[0]
  return (
    <Toolbar className="as-segments" label={props.label}>
      {props.options.map((option) => (
        <button
          key={option.value}
          title={option.title}
          tabIndex={option === focusable ? 0 : -1}
          aria-pressed={option.value === props.value}
          onClick={() => props.onChange(option.value)}
        >
          {option.label}
        </button>
      ))}
    </Toolbar>
  )
}

export function Toggle(props: {
  label: string
  checked: boolean
  disabled?: boolean
  title?: string
  onChange: (checked: boolean) => void
}) {
  const { label, title, onChange, ...state } = props
  return (
    <label className="as-toggle" title={title}>
      <input type="checkbox" {...state} onChange={({ target }) => onChange(target.checked)} />
      {label}
    </label>
  )
}

/** `none` names the choice of no option. */
export function Choice<const Value extends string | number>(props: {
  label: string
  none: string
  value: Value | undefined
  options: (readonly [Value, string])[]
  onChange: (value: Value | undefined) => void
}) {
  const { label, none, value, options, onChange } = props
  return (
    <select
      aria-label={label}
      value={value ?? ''}
      onChange={({ target }) => onChange(options[target.selectedIndex - 1]?.[0])}
    >
      <option value="">{none}</option>
      {options.map(([option, name]) => (
        <option key={option} value={option}>
          {name}
        </option>
      ))}
    </select>
  )
}

/** Escape empties it, unless it only ends a composition in an input method. */
export function Filter(props: { label: string; hint?: string; value: string; onChange: (value: string) => void }) {
  return (
    <input
      type="text"
      role="searchbox"
      className="as-filter"
      aria-label={props.label}
      placeholder={props.hint ?? props.label}
      maxLength={2000}
      value={props.value}
      onChange={({ target }) => props.onChange(target.value)}
      onKeyDown={({ key, nativeEvent }) => key === 'Escape' && !nativeEvent.isComposing && props.onChange('')}
    />
  )
}
