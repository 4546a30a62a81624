import type { View } from '@agent-sync/core/page'
import { useEffect, useRef } from 'react'
import { type Screen, useUi } from '../context.ts'
import { Button, Filter, Segments } from '../parts/controls.tsx'
import { Changes } from './changes.tsx'
import { Results } from './search.tsx'
import { Session } from './session.tsx'
import { Timeline, TimelineFilters } from './timeline.tsx'

const HOME: Screen = { name: 'timeline' }

/** The main column: the latest screen of the trail, and the way back. */
export function Main(props: {
  trail: Screen[]
  onTrail: (trail: Screen[]) => void
  view: View
  onView: (view: View) => void
}) {
  const { trail, onTrail, view, onView } = props
  const { words } = useUi()
  const [screen = HOME, ...earlier] = trail
  const box = useRef<HTMLElement>(null)
  const depth = useRef(trail.length)
  const replace = (next: Screen) => onTrail([next, ...earlier])
  const tabs = (['timeline', 'changes'] as const).map((name) => ({ value: name, label: words.screens[name] }))

  // The link that led here may lie far away. While the person types a search, the focus stays in the box.
  useEffect(() => {
    const element = box.current!
    if (depth.current !== trail.length && !document.activeElement?.matches('.as-top input')) {
      element.focus({ preventScroll: true })
      const { top } = element.getBoundingClientRect()
      if (top < 0 || top > innerHeight / 2) element.scrollIntoView()
    }
    depth.current = trail.length
  }, [trail.length])

  return (
    <section
      ref={box}
      className="as-card as-main"
      data-screen={screen.name}
      tabIndex={-1}
      aria-label={words.screens[screen.name]}
    >
      <header>
        <Segments
          label={words.view}
          value={screen.name}
          options={tabs}
          onChange={(name) => onTrail(name === 'timeline' ? [] : [{ name }])}
        />
        {trail.length > 0 && (screen.name !== 'changes' || earlier.length > 0) && (
          <Button onClick={() => onTrail(earlier)}>← {words.back}</Button>
        )}
        <span className="as-end" />
        {screen.name === 'timeline' && <TimelineFilters view={view} onChange={onView} />}
        {screen.name === 'changes' && (
          <Filter
            label={words.claimPath}
            value={screen.path ?? ''}
            onChange={(path) => replace({ name: 'changes', path })}
          />
        )}
      </header>
      {screen.name === 'timeline' && <Timeline view={view} onChange={onView} />}
      {screen.name === 'changes' && <Changes path={screen.path?.trim() || undefined} at={screen.at} />}
      {screen.name === 'session' && <Session key={`${screen.session} ${screen.around}`} {...screen} />}
      {screen.name === 'search' && (
        <Results filters={screen.filters} onChange={(filters) => replace({ name: 'search', filters })} />
      )}
    </section>
  )
}
