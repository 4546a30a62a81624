import { useUi } from '../context.ts'
import { Count, Panel, ShortList } from '../parts/cards.tsx'
import { Button } from '../parts/controls.tsx'
import { Evidence } from '../parts/events.tsx'

/** Files that several sessions have changed lately. */
export function Contested() {
  const { snapshot, words, go } = useUi()
  const { contested } = snapshot
  return (
    <Panel name="contested" title={words.contested} summary={<Count of={contested} />} isEmpty={contested.length === 0}>
      {contested.length === 0 && <p className="as-form as-muted">{words.noneContested}</p>}
      <ShortList first={3}>
        {contested.map(({ path, changes, sessions }) => (
          <li key={path}>
            <div className="as-head">
              <code>{path}</code>
              <Button aria-label={`${words.diff} ${path}`} onClick={() => go({ name: 'changes', path })}>
                {words.diff}
              </Button>
            </div>
            {changes.map((change) => (
              <Evidence key={change.item.id} of={change} did={words.rules.edited} />
            ))}
            {sessions > changes.length && <p className="as-muted">{words.otherSessions(sessions - changes.length)}</p>}
          </li>
        ))}
      </ShortList>
    </Panel>
  )
}
