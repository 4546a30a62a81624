// The run's files, and Undo.
import { useState, type MouseEvent } from 'react'
import type { RunView } from '../card-api.ts'
import type { Group, Work } from '../outcome.ts'
import type { UndoResult } from '../undo.ts'
import { Counts, FileRow, type ShownFile } from './file-row.tsx'
import type { Page } from './host.ts'
import { useAction } from './use-action.ts'
import type { Words } from './words.ts'

interface Props {
  page: Page
  sessionId: string
  run?: RunView | null
  work?: Work
  words: Words
  openFile?: (path: string) => void
  refresh: () => void
}

const FIRST_FILES = 8
const MORE_FILES = 200

export function Changes({ page, sessionId, run, work, words, openFile, refresh }: Props) {
  const [limit, setLimit] = useState(FIRST_FILES)
  const [last, setLast] = useState<{ action: 'undo' | 'redo'; result: UndoResult }>()
  const { act, busy, problem } = useAction(words)
  const { files, omitted } = run?.files ? { files: run.files, omitted: 0 } : storedFiles(work)
  if (files.length === 0) return work || run?.files ? <p className="dc-note">{words.noFiles}</p> : null

  const id = run?.files && run.id
  const request = (action: 'undo' | 'redo', paths?: string[]) => (event: MouseEvent) => {
    // The second click of a double click would land on the opposite button.
    if (!id || event.detail > 1) return
    act(async () => {
      setLast({ action, result: await page.ask(action, { sessionId, id, paths }) })
      refresh()
    })
  }
  const own = files.filter(({ group }) => group !== 'earlier')
  const sum = (side: 'added' | 'removed') => own.reduce((total, file) => total + (file[side] ?? 0), 0)
  const canUndo = ({ group, notKept, undone }: ShownFile) => id && group !== 'earlier' && !notKept && !undone
  const reasons = new Map(last?.result.leftAlone.map(({ path, reason }) => [path, reason]))
  const hidden = files.filter(({ path }, index) => index >= limit && !reasons.has(path))

  return (
    <div className="dc-changes">
      <div className="dc-actions">
        <strong>{words.files(own.length + omitted)}</strong>
        {omitted === 0 && <Counts added={sum('added')} removed={sum('removed')} />}
        <span className="dc-spacer" />
        {files.some(({ undone }) => undone) && (
          <button type="button" className="dc-button" disabled={busy} onClick={request('redo')}>
            {words.redo}
          </button>
        )}
        {files.some((file) => file.group === 'scope' && canUndo(file)) && (
          <button type="button" className="dc-button" disabled={busy} title={words.undoHint} onClick={request('undo')}>
            {words.undo}
          </button>
        )}
        {run === null && <span data-tone="idle">{words.expired}</span>}
      </div>
      {(problem ?? last) && (
        <p aria-live="polite" data-tone={problem || reasons.size > 0 ? 'warn' : 'good'}>
          {problem ?? (last && words.undid(last.action, last.result))}
        </p>
      )}
      <ul className="dc-files">
        {files
          .filter(({ path }, index) => index < limit || reasons.has(path))
          .map((file) => (
            <FileRow
              key={file.path}
              {...{ file, words, openFile }}
              leftAlone={reasons.get(file.path)}
              readPatch={id ? () => page.ask('patch', { id, path: file.path }) : undefined}
              restore={canUndo(file) ? request('undo', [file.path]) : undefined}
            />
          ))}
      </ul>
      {hidden.length > 0 && (
        <button type="button" className="dc-more" onClick={() => setLimit(limit + MORE_FILES)}>
          {words.showMore(Math.min(hidden.length, MORE_FILES), hidden.length)}
        </button>
      )}
      {omitted > 0 && <p data-tone="idle">{words.more(omitted)}</p>}
    </div>
  )
}

/** What the session itself holds, once the run's record has expired. */
function storedFiles(work: Work | undefined): { files: ShownFile[]; omitted: number } {
  const lists: Record<string, Work['changed']> = work
    ? { scope: work.changed, outside: work.outside, acceptance: work.byAcceptance }
    : {}
  const files = Object.entries(lists).flatMap(([group, { items }]) =>
    items.map((file) => ({ ...file, group: group as Group })),
  )
  return { files, omitted: Object.values(lists).reduce((total, { omitted }) => total + omitted, 0) }
}
