import { useCallback, useState } from 'react'
import { duration } from './format.ts'
import { useLabel, useLoaded, useTab } from './hooks.ts'
import type { Args, Result } from './host.ts'
import { Badge, Card, Time, Toggle } from './parts.tsx'
import { SessionActions } from './session-panel.tsx'
import { kindName } from './words.ts'

export type Filters = Args<'search'>

interface SearchProps {
  filters: Filters | undefined
  /** Undefined ends the search. */
  onChange: (filters: Filters | undefined) => void
}

const PAGE = 50
const MAX_HITS = 1000
const TYPING_MS = 200
const KINDS = ['prompt', 'answer', 'command', 'edit', 'read', 'tool', 'plan', 'turn', 'note', 'claim'] as const
const SINCE_MINUTES = [15, 60, 24 * 60, 7 * 24 * 60]
const CONTEXT_CHARS = 48

export function SearchBox({ filters, onChange }: SearchProps) {
  const { words } = useTab()
  return (
    <form
      className="as-search as-end"
      role="search"
      onSubmit={(event) => (event.preventDefault(), onChange({ query: '', limit: PAGE, ...filters }))}
    >
      <input
        type="search"
        aria-label={words.search}
        placeholder={words.searchHint}
        value={filters?.query ?? ''}
        onChange={({ target: { value: query } }) => onChange(query ? { ...filters, query, limit: PAGE } : undefined)}
        onKeyDown={({ key }) => key === 'Escape' && onChange(undefined)}
      />
    </form>
  )
}

export function Results({ filters, onChange }: SearchProps & { filters: Filters }) {
  const { words, ask } = useTab()
  const { value, error } = useLoaded(
    useCallback(async () => ({ ...(await ask('search', filters)), filters }), [ask, filters]),
    { afterMs: TYPING_MS },
  )
  const back = (
    <div className="as-actions as-end">
      <button onClick={() => onChange(undefined)}>{words.backToTimeline}</button>
    </div>
  )

  return (
    <Card title={words.results} tools={back}>
      <FilterBar filters={filters} onChange={onChange} />
      <div aria-busy={!error && value?.filters !== filters}>
        {error && <p className="as-alert">{error}</p>}
        {!error && value?.hits.length === 0 && (
          <div className="as-empty" role="status">
            <strong>{words.noHits.title}</strong>
            <p>{words.noHits.advice}</p>
          </div>
        )}
        <ul className="as-rows as-hits">
          {!error && value?.hits.map((hit, index) => <HitRow key={`${index} ${hit.ts}`} hit={hit} />)}
        </ul>
      </div>
      {(value?.more || value?.isBehind) && (
        <footer className="as-actions">
          {value.more && filters.limit < MAX_HITS && (
            <button onClick={() => onChange({ ...filters, limit: filters.limit + PAGE })}>{words.more}</button>
          )}
          {value.isBehind && words.behind}
        </footer>
      )}
    </Card>
  )
}

function FilterBar({ filters, onChange }: SearchProps & { filters: Filters }) {
  const { snapshot, words } = useTab()
  const label = useLabel()
  const set = (change: Partial<Filters>) => onChange({ ...filters, ...change, limit: PAGE })

  return (
    <div className="as-filters">
      <Choice
        any={words.any.participant}
        value={filters.participants?.[0]}
        options={snapshot.programs.map(({ participant }) => [participant, label(participant)])}
        onChange={(participant) => set({ participants: participant ? [participant] : undefined })}
      />
      <Choice
        any={words.any.session}
        value={filters.session}
        options={snapshot.lanes.map((lane) => [
          lane.sessionId,
          `${label(lane.participant)} · ${lane.title || lane.shortId}`,
        ])}
        onChange={(session) => set({ session, deep: session ? filters.deep : undefined })}
      />
      <Choice
        any={words.any.kind}
        value={filters.kinds?.[0]}
        options={KINDS.map((kind) => [kind, words.kinds[kind]])}
        onChange={(kind) => set({ kinds: kind && [kind] })}
      />
      <Choice
        any={words.any.time}
        value={filters.sinceMinutes}
        options={SINCE_MINUTES.map((minutes) => [minutes, words.last(duration(minutes * 60_000, words))])}
        onChange={(sinceMinutes) => set({ sinceMinutes })}
      />
      <Toggle label={words.keyOnly} checked={!!filters.keyOnly} onChange={(keyOnly) => set({ keyOnly })} />
      <Toggle label={words.allProjects} checked={!!filters.all} onChange={(all) => set({ all })} />
      <Toggle
        label={words.deep}
        title={words.deepHint}
        checked={!!filters.deep}
        disabled={!filters.session}
        onChange={(deep) => set({ deep })}
      />
    </div>
  )
}

function Choice<const Value extends string | number>(props: {
  any: string
  value: Value | undefined
  options: [Value, string][]
  onChange: (value: Value | undefined) => void
}) {
  const { any, value, options, onChange } = props
  return (
    <select
      aria-label={any}
      value={value ?? ''}
      onChange={({ target }) => onChange(options[target.selectedIndex - 1]?.[0])}
    >
      <option value="">{any}</option>
      {options.map(([option, name]) => (
        <option key={option} value={option}>
          {name}
        </option>
      ))}
    </select>
  )
}

function HitRow({ hit }: { hit: Result<'search'>['hits'][number] }) {
  const { words } = useTab()
  const [isOpen, setOpen] = useState(false)
  const { start: at, end } = hit.mark

  return (
    <li>
      <button className="as-line" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Time ts={hit.ts} />
        <span className="as-program">
          <Badge participant={hit.participant} />
        </span>
        <span data-kind={hit.kind}>
          {at > CONTEXT_CHARS && '…'}
          {hit.text.slice(Math.max(0, at - CONTEXT_CHARS), at)}
          <mark>{hit.text.slice(at, end)}</mark>
          {hit.text.slice(end)}
        </span>
        <span className="as-tag as-end">{kindName(hit.kind, words)}</span>
      </button>
      {isOpen && (
        <div className="as-detail">
          <pre className="as-text" data-kind={hit.kind}>
            {hit.text}
          </pre>
          <SessionActions session={hit} />
        </div>
      )}
    </li>
  )
}
