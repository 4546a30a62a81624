import { useCallback, useMemo, useState, useSyncExternalStore } from 'react'
import { ChatSettings } from './chat-settings.tsx'
import { Disputes } from './disputes.tsx'
import { Health } from './health.tsx'
import { Context, messageOf, type TabContext, useLoaded, useTab } from './hooks.ts'
import { focusComposer, OWN_SCROLLING, type Page, type Snapshot, type ViewProps } from './host.ts'
import { type Filters, Results, SearchBox } from './search.tsx'
import { type Range, Timeline } from './timeline.tsx'
import { wordsFor } from './words.ts'

const POLL_MS = 400

export function Tab({ page, sessionId, useSessions, useInput, inputActions }: ViewProps & { page: Page }) {
  const words = wordsFor(useSyncExternalStore(page.onLanguageChange, page.language))
  const cwd = useSessions(({ byId }) => byId[sessionId]?.cwd) ?? ''
  const draft = useInput((input) => input.draft)
  const ask = useMemo(() => page.askerFor(sessionId, cwd), [page, sessionId, cwd])
  // A new object makes the view load at once.
  const [view, setView] = useState<{ rangeMs?: number }>({})
  const [refusal, setRefusal] = useState<string>()

  const load = useCallback(
    async (last?: Snapshot) => (await ask('overview', { ...view, revision: last?.revision })) ?? last!,
    [ask, view],
  )
  const { value: snapshot, error } = useLoaded(load, { everyMs: POLL_MS })

  const context: TabContext | undefined = snapshot && {
    words,
    ask,
    snapshot,
    chatId: sessionId,
    act(change) {
      setRefusal(undefined)
      change.then(
        () => setView((current) => ({ ...current })),
        (cause: unknown) => setRefusal(messageOf(cause)),
      )
    },
    compose(text) {
      inputActions.setDraft(draft.trim() ? `${draft}\n${text}` : text)
      focusComposer()
    },
  }

  return (
    <div className="as-tab" lang={words.locale} {...OWN_SCROLLING}>
      <div className="as-page" data-stale={error && ''}>
        {(error ?? refusal) && (
          <p className="as-alert" role="alert">
            <strong>{error ? words.unreachable : words.refused}</strong> {error ?? refusal}
          </p>
        )}
        {context && (
          <Context.Provider value={context}>
            <Project range={{ ms: view.rangeMs, choose: (rangeMs) => setView({ rangeMs }) }} />
          </Context.Provider>
        )}
        {!context && !error && <p className="as-muted">{words.loading}</p>}
      </div>
    </div>
  )
}

function Project({ range }: { range: Range }) {
  const { snapshot, words } = useTab()
  const [filters, setFilters] = useState<Filters>()
  const count = (activity: string) => snapshot.lanes.filter((lane) => lane.activity === activity).length

  return (
    <>
      <header className="as-top">
        <h2 title={snapshot.project}>{snapshot.project.split(/[\\/]/).findLast(Boolean)}</h2>
        {(['working', 'failed'] as const).map(
          (activity) =>
            count(activity) > 0 && (
              <span key={activity} className="as-status" data-tone={activity}>
                {words.counted[activity](count(activity))}
              </span>
            ),
        )}
        <SearchBox filters={filters} onChange={setFilters} />
      </header>
      <ChatSettings />
      <div className="as-columns">
        {filters ? <Results filters={filters} onChange={setFilters} /> : <Timeline range={range} />}
        <aside>
          <Disputes />
          <Health />
        </aside>
      </div>
    </>
  )
}
