// The client module. DSH drops its whole page over a module that throws, or that waits for a missing service.
import { Component, type ReactNode } from 'react'
import { textOf } from '../host/events.ts'
import { Card } from './card.tsx'
import { openPage, showCard, type CardProps, type ClientContext } from './host.ts'
import { STYLES } from './styles.ts'

export const inject = ['slots']

export function apply(ctx: ClientContext): void {
  try {
    const page = openPage(ctx)
    const SafeCard = (props: CardProps) => (
      <Boundary block={props.block}>
        <Card {...props} page={page} />
      </Boundary>
    )
    showCard(ctx, SafeCard, STYLES)
  } catch (error) {
    console.error('delegate-coder: the card could not be added.', error)
  }
}

/** If the card cannot be drawn, shows the result as the lead read it. */
class Boundary extends Component<{ block: CardProps['block']; children: ReactNode }> {
  override state = { failed: false }

  static getDerivedStateFromError() {
    return { failed: true }
  }

  override render() {
    if (!this.state.failed) return this.props.children
    return (
      <section className="dc-card">
        <pre>{textOf(this.props.block.content) || 'delegate_coding'}</pre>
      </section>
    )
  }
}
