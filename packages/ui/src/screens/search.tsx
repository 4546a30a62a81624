import { MINUTE_MS } from '@agent-sync/contract/browser'
import type { Args, PageHit } from '@agent-sync/core/page'
import { useState } from 'react'
import { useUi } from '../context.ts'
import { duration } from '../format.ts'
import { Empty } from '../parts/cards.tsx'
import { Button, Choice, Toggle } from '../parts/controls.tsx'
import { Outcome, Time } from '../parts/events.tsx'
import { Loaded } from '../parts/notices.tsx'
import { usePrograms, Who } from '../parts/who.tsx'
import { useRead } from '../use-read.ts'
import { kindName } from '../words/index.ts'

interface SearchProps {
  filters: Args<'search'>
  onChange: (filters: Args<'search'>) => void
}

export const PAGE = 50
const MAX_HITS = 1000
const TYPING_MS = 200
const KINDS = ['prompt', 'answer', 'command', 'edit', 'read', 'tool', 'plan', 'turn', 'note', 'claim'] as const
const SINCE_MINUTES = [15, 60, 24 * 60, 7 * 24 * 60]
/** Even in Chinese and on a phone, the match begins within the first two lines. */
const LEAD_CHARS = 30

export function Results({ filters, onChange }: SearchProps) {
  const { words } = useUi()
  const read = useRead('search', filters, { afterMs: TYPING_MS, gapMs: 1000 })
  return (
    <>
      <FilterBar filters={filters} onChange={onChange} />
      <Loaded read={read}>
        {({ hits, more, isBehind }) => (
          <>
            {hits.length === 0 && <Empty {...words.noHits} />}
            <ul className="as-list as-hits">
              {hits.map((hit, index) => (
                <HitRow key={hit.event ?? index} hit={hit} />
              ))}
            </ul>
            {(more || isBehind) && (
              <footer>
                {more && filters.limit < MAX_HITS && (
                  <Button onClick={() => onChange({ ...filters, limit: filters.limit + PAGE })}>{words.more}</Button>
                )}
                {isBehind && words.behind}
              </footer>
            )}
          </>
        )}
      </Loaded>
    </>
  )
}

function FilterBar({ filters, onChange }: SearchProps) {
  const { snapshot, words } = useUi()
  const { label, option } = usePrograms()
  const { value: sessions = [] } = useRead('sessions', {}, { gapMs: 10_000 })
  const set = (change: Partial<typeof filters>) => onChange({ ...filters, ...change, limit: PAGE })
  const any = (name: keyof typeof words.any) => ({ label: words.any[name], none: words.any[name] })

  return (
    <div className="as-form as-row">
      <Choice
        {...any('participant')}
        value={filters.participants?.[0]}
        options={snapshot.programs
          .filter(({ isRead }) => isRead)
          .map(({ participant }) => [participant, label(participant)])}
        onChange={(participant) => set({ participants: participant ? [participant] : undefined })}
      />
      <Choice
        {...any('session')}
        value={filters.session}
        options={sessions.map(option)}
        onChange={(session) => set({ session, deep: session ? filters.deep : undefined })}
      />
      <Choice
        {...any('kind')}
        value={filters.kinds?.[0]}
        options={KINDS.map((kind) => [kind, words.kinds[kind]])}
        onChange={(kind) => set({ kinds: kind && [kind] })}
      />
      <Choice
        {...any('time')}
        value={filters.sinceMinutes}
        options={SINCE_MINUTES.map((minutes) => [minutes, words.last(duration(minutes * MINUTE_MS, words))])}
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

function HitRow({ hit: { actor, event, project, path, text, mark, kind, ts, item } }: { hit: PageHit }) {
  const { words, go } = useUi()
  const [isOpen, setOpen] = useState(false)
  const from = isOpen ? 0 : Math.max(0, mark.start - LEAD_CHARS)

  return (
    <li>
      <div className="as-line">
        <Who actor={actor} around={event} isBare />
        <span data-kind="title">{actor.title}</span>
        {project && (
          <span className="as-tag" title={project}>
            {project.split(/[\\/]/).findLast(Boolean)}
          </span>
        )}
        {item && <Outcome item={item} />}
        <span className="as-tag">{kindName(kind, words)}</span>
        {path && <Button onClick={() => go({ name: 'changes', path, at: event })}>{words.diff}</Button>}
        <Time ts={ts} />
      </div>
      <button className="as-hit" data-kind={kind} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <span>
          {from > 0 && '…'}
          {text.slice(from, mark.start).replace(/^[\udc00-\udfff]/, '')}
          <mark>{text.slice(mark.start, mark.end)}</mark>
          {text.slice(mark.end)}
        </span>
      </button>
    </li>
  )
}
