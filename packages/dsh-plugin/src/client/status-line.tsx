import { useCallback, useEffect, useState, useSyncExternalStore } from 'react'
import type { Chat, ChatMode, Status } from '../channel.ts'
import { useLoaded } from './hooks.ts'
import type { Page, ViewProps } from './host.ts'
import { type Words, wordsFor } from './words.ts'

const POLL_MS = 1000

/** The chat last in view, if it was blank. It outlasts the component, since each chat has its own. */
let lastBlankChat: Chat | undefined

/** Above the composer: any mode but the usual one, and in a blank chat what `/sync` answered. */
export function StatusLine({ page, sessionId, useSessions }: ViewProps & { page: Page }) {
  const words = wordsFor(useSyncExternalStore(page.onLanguageChange, page.language))
  const cwd = useSessions(({ byId }) => byId[sessionId]?.cwd) ?? ''
  const isBlank = useSessions(({ byId }) => byId[sessionId]?.blank) === true
  const [previous] = useState(lastBlankChat)
  const movedFrom = isBlank && previous?.sessionId !== sessionId ? previous : undefined

  useEffect(() => {
    lastBlankChat = isBlank ? { sessionId, cwd } : undefined
  }, [sessionId, cwd, isBlank])

  const load = useCallback(
    (last?: Status) =>
      page.askerFor(sessionId, cwd)('status', { language: page.language(), movedFrom: last ? undefined : movedFrom }),
    [page, sessionId, cwd, movedFrom],
  )
  const { value: status } = useLoaded(load, { everyMs: POLL_MS })
  const answer = isBlank ? status?.answer : undefined
  if (!answer && (status?.chat?.mode ?? 'both') === 'both') return null

  return (
    <div className="as-mode" lang={words.locale}>
      {status?.chat && <ModeLabel {...status.chat} words={words} />}
      {answer?.kind === 'error' && <p role="alert">{answer.text}</p>}
    </div>
  )
}

function ModeLabel({ mode, participants, words }: ChatMode & { words: Words }) {
  const isPrivate = mode === 'off' || mode === 'read'
  const { name, meaning } = words.modes[mode]
  const sources =
    participants && (mode === 'both' || mode === 'read') && `${words.hearsFrom} ${participants.join(', ')}`
  return (
    <p role="status" data-private={isPrivate || undefined}>
      <strong>{isPrivate ? words.privateChat : words.tab}</strong> ·{' '}
      {[name, meaning, sources].filter(Boolean).join(' · ')}
    </p>
  )
}
