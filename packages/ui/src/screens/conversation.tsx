import type { Entry, Result } from '@agent-sync/core/page'
import { useLayoutEffect, useRef, useState } from 'react'
import { useUi } from '../context.ts'
import { Empty } from '../parts/cards.tsx'
import { Button } from '../parts/controls.tsx'
import { Diff, Glyph, LineCounts, Outcome, Time } from '../parts/events.tsx'
import { Loaded } from '../parts/notices.tsx'
import { useRead } from '../use-read.ts'
import { kindName } from '../words/index.ts'

const ENTRIES = 100
const NEAR_END_PX = 40
const SPOKEN = ['prompt', 'answer', 'note', 'summary']

/** Opens at `anchor`, or else at the end, which it then follows. */
export function Conversation({ session, anchor }: { session: string; anchor: number | undefined }) {
  const [around, moveTo] = useState(anchor)
  const read = useRead('conversation', { session, around, limit: ENTRIES })
  return (
    <Loaded read={read}>
      {(page) => <Entries {...page} centre={read.isLoading ? null : around} anchor={anchor} onMove={moveTo} />}
    </Loaded>
  )
}

interface EntriesProps extends Result<'conversation'> {
  /** The entry to scroll to. Undefined is the end, and null wherever the person is. */
  centre: number | undefined | null
  anchor: number | undefined
  onMove: (around: number | undefined) => void
}

function Entries({ entries, hasEarlier, hasLater, isSubagent, centre, anchor, onMove }: EntriesProps) {
  const { words } = useUi()
  const box = useRef<HTMLDivElement>(null)
  const isAtEnd = useRef(true)

  useLayoutEffect(() => {
    const element = box.current!
    const row = element.querySelector<HTMLElement>(`[data-id="${centre}"]`)
    if (row) element.scrollTop = row.offsetTop - element.clientHeight / 4
    isAtEnd.current = centre === undefined
  }, [centre])
  useLayoutEffect(() => {
    if (centre === undefined && isAtEnd.current) box.current!.scrollTop = box.current!.scrollHeight
  }, [centre, entries])

  return (
    <div
      ref={box}
      className="as-conversation"
      role="log"
      aria-label={words.sessionTabs.conversation}
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) =>
        (isAtEnd.current = scrollHeight - scrollTop - clientHeight < NEAR_END_PX)
      }
    >
      {entries.length === 0 && <Empty title={words.nothingSaid} />}
      <div className="as-row">
        {hasEarlier && <Button onClick={() => onMove(entries[0]!.id)}>↑ {words.earlier}</Button>}
        {isSubagent && <Button onClick={() => onMove(undefined)}>{words.leaveSubagent}</Button>}
      </div>
      <ol>
        {entries.map((entry) => (
          <li key={entry.id} data-id={entry.id} data-kind={entry.kind} aria-current={entry.id === anchor || undefined}>
            {SPOKEN.includes(entry.kind) ? (
              <Said entry={entry} />
            ) : (
              <Done entry={entry} isAnchor={entry.id === anchor} />
            )}
          </li>
        ))}
      </ol>
      {hasLater && (
        <div className="as-row">
          <Button onClick={() => onMove(entries.at(-1)!.id)}>↓ {words.later}</Button>
          <Button onClick={() => onMove(undefined)}>{words.latest}</Button>
        </div>
      )}
    </div>
  )
}

function Said({ entry: { kind, ts, text, question } }: { entry: Entry }) {
  const { words } = useUi()
  return (
    <>
      {question && <blockquote className="as-prose">{question}</blockquote>}
      <p className="as-prose as-said">
        <Time ts={ts} />
        {kind !== 'answer' && <span className="as-tag">{kindName(kind, words)}</span>}
        {text}
      </p>
    </>
  )
}

/** One line, which opens to all that is stored. */
function Done({ entry, isAnchor }: { entry: Entry; isAnchor: boolean }) {
  const { words } = useUi()
  const { kind, text, cwd, output, patches = [], plan } = entry
  const [isOpen, setOpen] = useState(isAnchor)
  return (
    <>
      <button className="as-line" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Glyph {...entry} />
        <span className="as-kind">{kindName(kind, words)}</span>
        <span data-kind={kind}>{text}</span>
        {patches.length === 1 && <LineCounts {...patches[0]!} />}
        <Outcome item={entry} />
        <Time ts={entry.ts} />
      </button>
      {isOpen && (
        <div className="as-stack as-detail">
          {!plan && patches.length === 0 && text && <pre className="as-code">{text}</pre>}
          {cwd && <p className="as-muted">{words.inFolder(cwd)}</p>}
          {output && <pre className="as-code">{output}</pre>}
          {plan?.map((step, index) => (
            <p key={index}>
              {step.status === 'completed' ? '☑' : '☐'} {step.text}
            </p>
          ))}
          {patches.map(({ path, patch }) => (
            <div key={path} className="as-stack">
              <code>{path}</code>
              {patch && <Diff patch={patch} />}
            </div>
          ))}
        </div>
      )}
    </>
  )
}
