import { type ReactNode, useLayoutEffect, useRef, useState } from 'react'
import { useRemembered, useUi } from '../context.ts'
import { Button } from './controls.tsx'

/** A side panel. It begins folded where the page has one column, so that nothing lies far down. */
export function Panel(props: {
  name: string
  title: string
  summary: ReactNode
  isEmpty?: boolean
  children: ReactNode
}) {
  const { id } = useUi()
  const box = useRef<HTMLElement>(null)
  const [hasRoom, setRoom] = useState(false)
  const [chosen, choose] = useRemembered<boolean | undefined>(`${id} ${props.name}`, undefined)
  const isOpen = chosen ?? (hasRoom && !props.isEmpty)

  useLayoutEffect(() => {
    const element = box.current!
    const measure = () => setRoom(getComputedStyle(element).getPropertyValue('--as-has-room') !== '')
    const observer = new ResizeObserver(measure)
    observer.observe(element.parentElement!)
    measure()
    return () => observer.disconnect()
  }, [])

  return (
    <section ref={box} className="as-card as-panel" aria-label={props.title} data-open={isOpen || undefined}>
      <h3>
        <button aria-expanded={isOpen} onClick={() => choose(!isOpen)}>
          {props.title} {props.summary}
        </button>
      </h3>
      {isOpen && props.children}
    </section>
  )
}

export function Count({ of }: { of: readonly unknown[] }) {
  return <span className={of.length > 0 ? 'as-count' : 'as-muted'}>{of.length}</span>
}

/** The first few rows, and the rest on request. */
export function ShortList({ first, children: rows }: { first: number; children: ReactNode[] }) {
  const { words } = useUi()
  const [isWhole, setWhole] = useState(false)
  if (rows.length === 0) return null
  return (
    <>
      <ul className="as-list">{isWhole ? rows : rows.slice(0, first)}</ul>
      {rows.length > first && (
        <footer>
          <Button tone="quiet" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
            {isWhole ? words.showFewer : words.showAll(rows.length)}
          </Button>
        </footer>
      )}
    </>
  )
}

export function Empty({ title, advice }: { title: string; advice?: string }) {
  return (
    <div className="as-empty" role="status">
      <strong>{title}</strong>
      {advice && <p>{advice}</p>}
    </div>
  )
}
