// The client module. DSH drops its whole page over a module that throws, or that waits for a missing service.
import { Component, type ReactNode } from 'react'
import { addStyles, addView, type ClientContext, openPage, type ViewProps } from './host.ts'
import { StatusLine } from './status-line.tsx'
import { STYLES } from './styles.ts'
import { Tab } from './tab.tsx'
import { type Words, wordsFor } from './words.ts'

export const inject = ['slots']

export function apply(ctx: ClientContext): void {
  try {
    const page = openPage(ctx)
    const words = () => wordsFor(page.language())
    const SafeTab = (props: ViewProps) => (
      <Boundary key={props.sessionId} words={words()}>
        <Tab {...props} page={page} />
      </Boundary>
    )
    const SafeStatusLine = (props: ViewProps) => (
      <Boundary key={props.sessionId} words={words()}>
        <StatusLine {...props} page={page} />
      </Boundary>
    )
    addStyles(ctx, STYLES)
    addView(ctx, 'tab', SafeTab, () => words().tab)
    addView(ctx, 'aboveComposer', SafeStatusLine)
  } catch (error) {
    console.error('agent-sync: the Sync tab could not be added.', error)
  }
}

class Boundary extends Component<{ words: Words; children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {}

  static getDerivedStateFromError(error: unknown) {
    return { error }
  }

  override render() {
    const { error } = this.state
    if (!(error instanceof Error)) return this.props.children
    return (
      <div className="as-tab">
        <p className="as-alert" role="alert">
          <strong>{this.props.words.broken}</strong> {error.message}
        </p>
      </div>
    )
  }
}
