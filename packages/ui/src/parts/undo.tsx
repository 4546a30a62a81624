import type { Result } from '@agent-sync/core/page'
import { useState } from 'react'
import { useUi } from '../context.ts'
import { useAction } from '../use-action.ts'
import { useRead } from '../use-read.ts'
import type { Words } from '../words/index.ts'
import { Button } from './controls.tsx'
import { Diff } from './events.tsx'
import { Loaded } from './notices.tsx'

/** Undoes a change, after showing what that will do. */
export function Undo({ id }: { id: string }) {
  const { words } = useUi()
  const [isOpen, setOpen] = useState(false)
  if (isOpen) return <Preview id={id} onClose={() => setOpen(false)} />
  return <Button onClick={() => setOpen(true)}>{words.undo}…</Button>
}

function Preview({ id, onClose }: { id: string; onClose: () => void }) {
  const { words } = useUi()
  const { undo, isBusy } = useUndo()
  const read = useRead('undoPreview', { id })
  const refusal = read.value && refusalOf(read.value, words)

  return (
    <div className="as-confirm as-stack" role="group" aria-label={words.undoPreview}>
      <Loaded read={read}>
        {({ outcome, path, patch, isCut }) => (
          <div className="as-stack">
            <p>
              {refusal ?? words.willUndo[outcome === 'deleted' || outcome === 'added' ? outcome : 'modified'](path)}
            </p>
            {!refusal && patch && <Diff patch={patch} isCut={isCut} />}
          </div>
        )}
      </Loaded>
      <div className="as-row">
        {read.value && !refusal && (
          <Button tone="primary" disabled={isBusy} onClick={() => undo(id, onClose)}>
            {words.undoIt}
          </Button>
        )}
        <Button autoFocus onClick={onClose}>
          {words.cancel}
        </Button>
      </div>
    </div>
  )
}

function useUndo() {
  const { words, notify } = useUi()
  const { act, isBusy } = useAction()
  const undo = (id: string, onDone: () => void) =>
    act('undo', { id }, (result) => {
      const { path, redo } = result
      notify({ text: refusalOf(result, words) ?? words.undone(path), action: redo && <Redo id={redo} /> })
      onDone()
    })
  return { undo, isBusy }
}

function Redo({ id }: { id: string }) {
  const { words, notify } = useUi()
  const { act, isBusy } = useAction()
  const redo = () =>
    act('undo', { id }, (result) => notify({ text: refusalOf(result, words) ?? words.redone(result.path) }))
  return (
    <Button disabled={isBusy} onClick={redo}>
      {words.redo}
    </Button>
  )
}

function refusalOf({ outcome, obstacle }: Result<'undo'>, words: Words): string | undefined {
  if (outcome === 'already-undone') return words.alreadyUndone
  return obstacle && words.cannotUndo(words.obstacles[obstacle])
}
