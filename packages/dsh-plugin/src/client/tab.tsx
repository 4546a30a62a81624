import type { Update } from '@agent-sync/core/page'
import { App, type Link } from '@agent-sync/ui'
import { useMemo, useSyncExternalStore } from 'react'
import { focusComposer, OWN_SCROLLING, type Page, type ViewProps } from './host.ts'

const RETRY_MS = 1000

export function Tab({ page, sessionId, useSessions, useInput, inputActions }: ViewProps & { page: Page }) {
  const language = useSyncExternalStore(page.onLanguageChange, page.language)
  const cwd = useSessions(({ byId }) => byId[sessionId]?.cwd) ?? ''
  const draft = useInput((input) => input.draft)
  const link = useMemo(() => linkTo(page), [page])

  function compose(text: string): void {
    if (!draft.includes(text)) inputActions.setDraft(draft.trim() ? `${draft}\n${text}` : text)
    focusComposer()
  }

  return (
    <App
      link={link}
      scope={{ cwd, chat: sessionId }}
      language={language}
      compose={compose}
      attributes={OWN_SCROLLING}
    />
  )
}

function linkTo(page: Page): Link {
  const subscriber = String(Math.random())
  return {
    server: 'host',
    ask: (request) => page.send({ to: 'ask', request }),
    async subscribe(request, receive, signal) {
      for (let revision: string | undefined; !signal.aborted;) {
        const update = await page.send<Update>({ to: 'next', request: { ...request, revision }, subscriber }, signal)
        revision = update.revision
        receive(update)
        // The fault of a worker that has ended comes at once.
        if ('fault' in update) await new Promise((resolve) => setTimeout(resolve, RETRY_MS))
      }
    },
  }
}
