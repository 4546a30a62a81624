import type { FileChange } from '@agent-sync/core/page'
import { useEffect, useRef, useState } from 'react'
import { useUi } from '../context.ts'
import { Empty } from '../parts/cards.tsx'
import { Button } from '../parts/controls.tsx'
import { Diff, LineCounts, Time } from '../parts/events.tsx'
import { Loaded } from '../parts/notices.tsx'
import { Undo } from '../parts/undo.tsx'
import { Who } from '../parts/who.tsx'
import { useRead } from '../use-read.ts'

const PAGE = 20
const MAX_CHANGES = 500
const TYPING_MS = 150

/** The history of a file, a folder, a session or the project, newest first. `at` is the event to begin at. */
export function Changes(request: { path?: string | undefined; session?: string; at?: number | undefined }) {
  const { words } = useUi()
  const [limit, setLimit] = useState(PAGE)
  const read = useRead('history', { ...request, limit }, { afterMs: request.path && !request.at ? TYPING_MS : 0 })
  return (
    <Loaded read={read}>
      {({ changes, more, anchor }) => (
        <>
          {changes.length === 0 && <Empty {...words.noChanges} />}
          <ul className="as-list as-changes">
            {changes.map((change, index) => (
              <Change key={change.id} change={change} isAnchor={change.id === anchor} isFirst={index === 0} />
            ))}
          </ul>
          {more && limit < MAX_CHANGES && (
            <footer>
              <Button onClick={() => setLimit(limit + PAGE)}>{words.more}</Button>
            </footer>
          )}
        </>
      )}
    </Loaded>
  )
}

function Change({ change, isAnchor, isFirst }: { change: FileChange; isAnchor: boolean; isFirst: boolean }) {
  const { words, go } = useUi()
  const { id, path, actor, event, kind, certain, command, request, remark, patch, isCut, obstacle } = change
  const row = useRef<HTMLLIElement>(null)
  const [wasFirst] = useState(isFirst)
  useEffect(() => {
    if (isAnchor && !wasFirst) row.current!.scrollIntoView({ block: 'nearest' })
  }, [isAnchor, wasFirst])

  return (
    <li ref={row} aria-current={isAnchor || undefined}>
      <div className="as-head">
        <span>
          <button className="as-path" onClick={() => go({ name: 'changes', path })}>
            {path}
          </button>{' '}
          {kind !== 'modified' && <span className="as-tag">{words.changeKinds[kind]}</span>} <LineCounts {...change} />
        </span>
        <Time ts={change.ts} />
      </div>
      <div>
        {actor ? <Who actor={actor} around={event} /> : words.noAuthor}
        {actor && !certain && ` · ${words.uncertain}`} {command && <code className="as-muted">{command}</code>}
        {request && <q title={request}>{request}</q>}
        {remark && <q title={remark}>{remark}</q>}
      </div>
      {patch ? <Diff patch={patch} isCut={isCut} /> : <p className="as-muted">{words.noDiff}</p>}
      <div className="as-row">
        {obstacle ? <span className="as-muted">{words.cannotUndo(words.obstacles[obstacle])}</span> : <Undo id={id} />}
      </div>
    </li>
  )
}
