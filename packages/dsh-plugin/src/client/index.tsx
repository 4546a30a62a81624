// The client module. DSH drops its whole page over a module that throws, or that waits for a missing service.
import { Boundary } from '@agent-sync/ui'
import { STYLES } from '@agent-sync/ui/styles'
import { wordsFor } from '@agent-sync/ui/words'
import { addStyles, addView, type ClientContext, openPage, refreshLabels, type ViewProps } from './host.ts'
import { StatusLine } from './status-line.tsx'
import { THEME } from './styles.ts'
import { Tab } from './tab.tsx'

export const inject = ['slots']

export function apply(ctx: ClientContext): void {
  try {
    const page = openPage(ctx)
    let stops = 0
    // A tab's label is plain text, so that is what its badge is.
    const label = () => wordsFor(page.language()).tab + (stops > 0 ? ` (${stops})` : '')
    function showStops(count: number): void {
      if (count === stops) return
      stops = count
      refreshLabels(ctx)
    }

    const SafeTab = (props: ViewProps) => (
      <Boundary key={props.sessionId} language={page.language()}>
        <Tab {...props} page={page} />
      </Boundary>
    )
    const SafeStatusLine = (props: ViewProps) => (
      <Boundary key={props.sessionId} language={page.language()}>
        <StatusLine {...props} page={page} onStops={showStops} />
      </Boundary>
    )
    addStyles(ctx, STYLES + THEME)
    addView(ctx, 'tab', SafeTab, label)
    addView(ctx, 'aboveComposer', SafeStatusLine)
  } catch (error) {
    console.error('agent-sync: the Sync tab could not be added.', error)
  }
}
