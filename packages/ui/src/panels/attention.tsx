import type { Concern } from '@agent-sync/core/page'
import { useState } from 'react'
import { useUi } from '../context.ts'
import { Count, ShortList } from '../parts/cards.tsx'
import { Button } from '../parts/controls.tsx'
import { useAction } from '../use-action.ts'
import { ConcernRow } from './concerns.tsx'

/** What needs the person, the most pressing first. */
export function Attention() {
  const { snapshot, words } = useUi()
  const { act, isBusy } = useAction()
  const [showsCleared, showCleared] = useState(false)
  const open = snapshot.attention.filter(({ isCleared }) => !isCleared)
  const cleared = snapshot.attention.filter(({ isCleared }) => isCleared)
  const clear = (concerns: Concern[], isCleared: boolean) =>
    act('clear', { ids: concerns.map(({ id }) => id), isCleared })

  return (
    <section className="as-card as-attention" aria-label={words.attention} data-empty={open.length === 0 || undefined}>
      <header>
        <h3>{open.length > 0 ? words.attention : words.allQuiet}</h3>
        {open.length > 0 && <Count of={open} />}
        <span className="as-end" />
        {cleared.length > 0 && (
          <Button tone="quiet" aria-expanded={showsCleared} onClick={() => showCleared(!showsCleared)}>
            {words.cleared(cleared.length)}
          </Button>
        )}
        {open.length > 1 && (
          <Button tone="quiet" title={words.clearHint} disabled={isBusy} onClick={() => clear(open, true)}>
            {words.clearAll}
          </Button>
        )}
      </header>
      <ShortList first={showsCleared ? Infinity : 4}>
        {[...open, ...(showsCleared ? cleared : [])].map((concern) => (
          <li key={concern.id} data-concern={concern.kind} data-cleared={concern.isCleared || undefined}>
            <ConcernRow concern={concern}>
              <span className="as-end" />
              <Button tone="quiet" title={words.clearHint} onClick={() => clear([concern], !concern.isCleared)}>
                {concern.isCleared ? words.bringBack : words.clear}
              </Button>
            </ConcernRow>
          </li>
        ))}
      </ShortList>
    </section>
  )
}
