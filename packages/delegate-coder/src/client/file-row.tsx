// One changed file, which opens to its diff.
import { clip } from '@agent-sync/contract/browser'
import { useEffect, useState, type MouseEvent } from 'react'
import type { Reason } from '@agent-sync/workspace'
import type { FileSummary } from '../outcome.ts'
import { useAction } from './use-action.ts'
import type { Words } from './words.ts'

export type ShownFile = FileSummary & { undone?: boolean }

interface Props {
  file: ShownFile
  words: Words
  /** Why the last undo left it alone. */
  leftAlone?: Reason
  readPatch?: () => Promise<string | null>
  restore?: (event: MouseEvent) => void
  openFile?: (path: string) => void
}

const MAX_LINES = 2000
const MAX_LINE_CHARS = 2000

export function FileRow({ file, words, leftAlone, readPatch, restore, openFile }: Props) {
  const { path, kind, group = 'scope', check, notKept, undone } = file
  const [isOpen, setOpen] = useState(false)
  const exists = undone ? kind !== 'added' : kind !== 'deleted'
  const reason = leftAlone ?? (group === 'acceptance' ? undefined : notKept)
  return (
    <li data-undone={undone || undefined}>
      <button type="button" className="dc-file" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <code>{path}</code>
        {kind !== 'modified' && <span data-tone="idle">{words[kind]}</span>}
        {check && <Tag tone="warn" text={words.checkFile} />}
        {group !== 'scope' && <Tag tone={group === 'outside' ? 'warn' : 'idle'} text={words.groups[group]} />}
        {undone && <Tag tone="idle" text={words.undone} />}
        {reason && <span data-tone={leftAlone ? 'warn' : 'idle'}>{words.cannotUndo(words.reasons[reason])}</span>}
        <span className="dc-spacer" />
        <Counts {...file} />
      </button>
      {isOpen && (
        <div className="dc-file-body">
          {readPatch && <Diff readPatch={readPatch} words={words} />}
          <div className="dc-actions">
            {openFile && exists && (
              <button type="button" className="dc-button" onClick={() => openFile(path)}>
                {words.openFile}
              </button>
            )}
            {restore && (
              <button type="button" className="dc-button" onClick={restore}>
                {words.restore}
              </button>
            )}
          </div>
        </div>
      )}
    </li>
  )
}

export function Counts({ added, removed }: Pick<FileSummary, 'added' | 'removed'>) {
  if (!added && !removed) return null
  return (
    <span className="dc-counts">
      <span data-tone="good">+{added}</span> <span data-tone="bad">−{removed}</span>
    </span>
  )
}

function Tag({ tone, text }: { tone: string; text: string }) {
  return (
    <span className="dc-tag" data-tone={tone}>
      {text}
    </span>
  )
}

function Diff({ readPatch, words }: Required<Pick<Props, 'readPatch' | 'words'>>) {
  const [patch, setPatch] = useState<string | null>()
  const [limit, setLimit] = useState(MAX_LINES)
  const { act, problem } = useAction(words)
  useEffect(() => act(() => readPatch().then(setPatch)), [])

  if (problem) return <p data-tone="warn">{problem}</p>
  if (patch === undefined) return null
  if (!patch) return <p data-tone="idle">{patch === null ? words.noDiff : words.sameText}</p>
  const lines = numbered(patch)
  return (
    <div className="dc-diff" tabIndex={0}>
      {lines.slice(0, limit).map(({ sign, number, text }, index) => (
        <div key={index} data-sign={sign} data-line={number}>
          {clip(text, MAX_LINE_CHARS)}
        </div>
      ))}
      {lines.length > limit && (
        <button type="button" className="dc-more" onClick={() => setLimit(limit + MAX_LINES)}>
          {words.showMore(Math.min(lines.length - limit, MAX_LINES), lines.length - limit)}
        </button>
      )}
    </div>
  )
}

/** A removed line has its old number, and any other its new one. */
function numbered(patch: string): { sign: string; number?: number; text: string }[] {
  let [old, current] = [0, 0]
  const lines = patch
    .split(/\r?\n/)
    .slice(2)
    .map((text) => {
      const sign = text[0] ?? ' '
      const starts = /^@@ -(\d+)\S* \+(\d+)/.exec(text)
      if (starts) [old, current] = [Number(starts[1]), Number(starts[2])]
      if (sign === '@' || sign === '\\') return { sign, text: starts ? '⋯' : text }
      const number = sign === '-' ? old : current
      if (sign !== '+') old++
      if (sign !== '-') current++
      return { sign, number, text: text.slice(1) }
    })
  return lines.slice(1)
}
