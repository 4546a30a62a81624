// Where a card stands. A DSH that folds a finished turn's calls away would hide the verdict, the picker and Undo,
// so there the card moves to the end of the turn, and leaves one line behind.
import { Component, useLayoutEffect, useSyncExternalStore, type ReactNode } from 'react'
import { textOf } from '../host/events.ts'
import { Card, Stub } from './card.tsx'
import type { Block, CardProps, TurnEndProps } from './dsh.ts'
import { TOOL, type Page, type Placements } from './host.ts'

export function placements(page: Page): Placements {
  const moved = new WeakSet<Block>()
  const listeners = new Set<() => void>()
  const subscribe = (listener: () => void) => {
    listeners.add(listener)
    return () => listeners.delete(listener)
  }

  function InPlace(props: CardProps) {
    const View = useSyncExternalStore(subscribe, () => moved.has(props.block)) ? Stub : Card
    return (
      <Boundary block={props.block}>
        <View {...props} page={page} />
      </Boundary>
    )
  }

  function Moved(props: CardProps) {
    const { block } = props
    useLayoutEffect(() => {
      const mark = (change: 'add' | 'delete') => {
        moved[change](block)
        for (const listener of listeners) listener()
      }
      mark('add')
      return () => mark('delete')
    }, [block])
    return (
      <Boundary block={block}>
        <Card {...props} page={page} />
      </Boundary>
    )
  }

  function AtTurnEnd({ turn, useChat, ...props }: TurnEndProps) {
    const source = useChat(({ nodes }) => nodes.turnDataSource(turn.turn, 'tool-call'))
    const calls = useSyncExternalStore(
      (listener) => source.subscribe(listener),
      () => source.getSnapshot(),
    )
    return calls
      .filter(({ root }) => (root.call?.name ?? root.name) === TOOL)
      .map(({ root }, index) => <Moved key={index} {...props} callId={root.callId} block={root} />)
  }

  return { InPlace, AtTurnEnd }
}

/** If the card cannot be drawn, shows the result as the lead read it. */
class Boundary extends Component<{ block: Block; children: ReactNode }> {
  override state = { failed: false }

  static getDerivedStateFromError() {
    return { failed: true }
  }

  override render() {
    if (!this.state.failed) return this.props.children
    return (
      <section className="dc-card">
        <pre>{textOf(this.props.block.content) || TOOL}</pre>
      </section>
    )
  }
}
