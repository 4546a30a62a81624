import type { Fault } from '@agent-sync/core/page'
import type { ReactNode } from 'react'
import { type Notice, useUi } from '../context.ts'
import type { Read } from '../use-read.ts'
import type { Words } from '../words/index.ts'
import { Button } from './controls.tsx'

/** Our words for its code, and the message where that names a cause. */
export function FaultText({ fault: { code, message }, words }: { fault: Fault; words: Words }) {
  return (
    <>
      {words.faults[code]} {code !== 'store-busy' && <span lang="en">{message}</span>}
    </>
  )
}

export function NoticeBar({ notice }: { notice: Notice | undefined }) {
  const { words, notify } = useUi()
  if (!notice) return null
  const isFault = 'fault' in notice
  return (
    <div className="as-notice" role={isFault ? 'alert' : 'status'}>
      {isFault ? (
        <p>
          <strong>{notice.fault.code === 'no-answer' ? words.perhapsDone : words.notDone}</strong>{' '}
          <FaultText fault={notice.fault} words={words} />
        </p>
      ) : (
        <>
          <p>{notice.text}</p>
          {notice.action}
        </>
      )}
      <Button tone="quiet" aria-label={words.close} onClick={() => notify(undefined)}>
        ✕
      </Button>
    </div>
  )
}

/** Draws what has been read, or says why it cannot. */
export function Loaded<Value>({ read, children }: { read: Read<Value>; children: (value: Value) => ReactNode }) {
  const { words } = useUi()
  const { value, fault, isLoading } = read
  if (value !== undefined) return <div aria-busy={isLoading}>{children(value)}</div>
  return (
    <p className="as-empty" aria-busy={isLoading}>
      {fault ? <FaultText fault={fault} words={words} /> : words.loading}
    </p>
  )
}
