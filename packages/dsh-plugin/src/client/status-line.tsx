import type { Reply } from '@agent-sync/core/page'
import { type Words, wordsFor } from '@agent-sync/ui/words'
import { useEffect, useState, useSyncExternalStore } from 'react'
import type { Chat, ChatMode, Status } from '../channel.ts'
import type { Page, ViewProps } from './host.ts'

const POLL_MS = 1000

/** The chat last in view, if it was blank. It outlasts the component, since each chat has its own. */
let lastBlankChat: Chat | undefined

/** Above the composer: any mode but the usual one, and in a blank chat what `/sync` answered. */
export function StatusLine({
  page,
  onStops,
  sessionId,
  useSessions,
}: ViewProps & { page: Page; onStops: (count: number) => void }) {
  const words = wordsFor(useSyncExternalStore(page.onLanguageChange, page.language))
  const cwd = useSessions(({ byId }) => byId[sessionId]?.cwd) ?? ''
  const isBlank = useSessions(({ byId }) => byId[sessionId]?.blank) === true
  const [previous] = useState(lastBlankChat)
  const movedFrom = isBlank && previous?.sessionId !== sessionId ? previous : undefined

  useEffect(() => {
    lastBlankChat = isBlank ? { sessionId, cwd } : undefined
  }, [sessionId, cwd, isBlank])

  const status = useStatus(page, sessionId, cwd, movedFrom)
  const stops = status?.stops ?? 0
  useEffect(() => onStops(stops), [onStops, stops])

  const answer = isBlank ? status?.answer : undefined
  if (!answer && (status?.chat?.mode ?? 'both') === 'both') return null

  return (
    <div className="as-mode" lang={words.locale}>
      {status?.chat && <ModeLabel {...status.chat} words={words} />}
      {answer?.kind === 'error' && <p role="alert">{answer.text}</p>}
    </div>
  )
}

/** Asks for nothing while the page is hidden. The last answer outlasts a failure. */
function useStatus(page: Page, sessionId: string, cwd: string, movedFrom: Chat | undefined): Status | undefined {
  const [status, setStatus] = useState<Status>()

  useEffect(() => {
    const ended = new AbortController()
    const { signal } = ended
    let toCarry = movedFrom
    let timer = setTimeout(() => void ask())

    async function ask(): Promise<void> {
      if (document.hidden)
        return document.addEventListener('visibilitychange', () => void ask(), { once: true, signal })
      const request = { chat: { sessionId, cwd }, language: page.language(), movedFrom: toCarry }
      const reply = await page.send<Reply<Status>>({ to: 'status', request }).catch(() => undefined)
      if (signal.aborted) return
      if (reply && 'value' in reply) {
        toCarry = undefined
        setStatus(reply.value)
      }
      timer = setTimeout(() => void ask(), POLL_MS)
    }

    return () => {
      ended.abort()
      clearTimeout(timer)
    }
  }, [page, sessionId, cwd, movedFrom])

  return status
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
