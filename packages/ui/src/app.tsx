import type { Scope, View } from '@agent-sync/core/page'
import { type ReactNode, useMemo, useState } from 'react'
import { Context, type Notice, type Screen, type Ui, useRemembered } from './context.ts'
import { askerFor, type Link } from './link.ts'
import { Attention } from './panels/attention.tsx'
import { ChatSettings } from './panels/chat-settings.tsx'
import { Claims } from './panels/claims.tsx'
import { Contested } from './panels/contested.tsx'
import { Health } from './panels/health.tsx'
import { LiveSessions } from './panels/live-sessions.tsx'
import { Notes } from './panels/notes.tsx'
import { ProjectName } from './panels/project-name.tsx'
import { FaultText, NoticeBar } from './parts/notices.tsx'
import { Main } from './screens/main.tsx'
import { SearchBox } from './screens/search-box.tsx'
import { useSnapshot } from './use-snapshot.ts'
import { wordsFor } from './words/index.ts'

interface AppProps {
  link: Link
  scope: Scope
  language: string
  /** Where the page lies beside a chat. */
  compose?: (text: string) => void
  /** Where the person may choose another project. */
  onProject?: (path: string) => void
  /** The mount's own controls, for the top row. */
  tools?: ReactNode
  /** For the element that scrolls. */
  attributes?: object
}

const MAX_TRAIL = 50

export function App(props: AppProps) {
  const id = JSON.stringify(props.scope)
  return <Project key={id} id={id} {...props} />
}

function Project({ id, link, language, compose, onProject, tools, attributes, ...props }: AppProps & { id: string }) {
  const words = wordsFor(language)
  const [scope] = useState(props.scope)
  const ask = useMemo(() => askerFor(link, scope), [link, scope])
  const [view, setView] = useRemembered<View>(`${id} view`, {})
  // The screen in view comes first, and then those that lead back.
  const [trail, setTrail] = useRemembered<Screen[]>(`${id} trail`, [])
  const [notice, notify] = useState<Notice>()
  const { snapshot, fault } = useSnapshot(link, scope, view)
  const go = (screen: Screen) => setTrail([screen, ...trail].slice(0, MAX_TRAIL))
  const ui: Ui | undefined = snapshot && { words, snapshot, ask, go, notify, compose, id }

  const trouble = fault ?? snapshot?.trouble
  const alert = trouble && (
    <p className="as-alert" role="alert">
      {trouble.code === 'no-answer' ? words.gone[link.server] : <FaultText fault={trouble} words={words} />}
    </p>
  )

  return (
    <div className="as-root" lang={words.locale} data-stale={fault && ''} {...attributes}>
      {ui ? (
        <Context.Provider value={ui}>
          <header className="as-top">
            <ProjectName onChoose={onProject} />
            <SearchBox trail={trail} onChange={setTrail} />
            {tools}
          </header>
          <ChatSettings />
          <div className="as-sticky">
            {alert}
            <LiveSessions />
          </div>
          <div className="as-columns">
            <Attention />
            <aside>
              <Claims />
              <Notes />
              <Contested />
              <Health />
            </aside>
            <Main trail={trail} onTrail={setTrail} view={view} onView={setView} />
          </div>
          <NoticeBar notice={notice} />
        </Context.Provider>
      ) : (
        <div className="as-top">{alert ?? <p className="as-muted">{words.loading}</p>}</div>
      )}
    </div>
  )
}
