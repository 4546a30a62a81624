import type { Result } from '@agent-sync/core/page'
import { useState } from 'react'
import { useRemembered, useUi } from '../context.ts'
import { Button, Segments } from '../parts/controls.tsx'
import { Dismiss } from '../parts/dismiss.tsx'
import { NoteForm } from '../parts/note-form.tsx'
import { Loaded } from '../parts/notices.tsx'
import { Activity, Badge, usePrograms } from '../parts/who.tsx'
import { useAction } from '../use-action.ts'
import { useRead } from '../use-read.ts'
import { Brief } from './brief.tsx'
import { Changes } from './changes.tsx'
import { Conversation } from './conversation.tsx'

const TABS = ['conversation', 'brief', 'changes'] as const

export function Session({ session, around }: { session: string; around?: number | undefined }) {
  const { words, id } = useUi()
  const [tab, setTab] = useRemembered<(typeof TABS)[number]>(`${id} ${session} ${around}`, 'conversation')
  const [isWriting, setWriting] = useState(false)
  const read = useRead('session', { session })
  const options = TABS.map((value) => ({ value, label: words.sessionTabs[value] }))

  return (
    <>
      <Loaded read={read}>
        {(about) => (
          <div className="as-session as-stack">
            <div className="as-heading">
              <Badge participant={about.participant} />
              <h3>{about.title || about.shortId}</h3>
              <span className="as-end" />
              <Activity session={about} />
            </div>
            <code className="as-muted">{[about.shortId, about.branch, about.cwd].filter(Boolean).join(' · ')}</code>
            <div className="as-row">
              <Segments label={words.screens.session} value={tab} options={options} onChange={setTab} />
              <span className="as-end" />
              {about.offers.includes('note') && <Button onClick={() => setWriting(true)}>{words.writeNote}</Button>}
              <Offers about={about} />
            </div>
            {isWriting && <NoteForm to={session} onClose={() => setWriting(false)} />}
          </div>
        )}
      </Loaded>
      {!read.fault && tab === 'conversation' && <Conversation session={session} anchor={around} />}
      {!read.fault && tab === 'brief' && <Brief session={session} />}
      {!read.fault && tab === 'changes' && <Changes session={session} />}
    </>
  )
}

function Offers({ about: { offers, participant, sessionId: session, shortId } }: { about: Result<'session'> }) {
  const { words, compose } = useUi()
  const { label } = usePrograms()
  const { act } = useAction()
  return (
    <>
      {offers.includes('bind') && <Button onClick={() => act('bind', { session })}>{words.bind}</Button>}
      {offers.includes('unbind') && <Button onClick={() => act('bind', {})}>{words.unbind}</Button>}
      {compose && offers.includes('take-over') && (
        // Not the title: what the person sends as their own words must hold no text of a peer's.
        <Button tone="primary" onClick={() => compose(words.takeOverRequest(label(participant), shortId))}>
          {words.takeOver}
        </Button>
      )}
      {offers.includes('dismiss') && <Dismiss session={session} />}
    </>
  )
}
