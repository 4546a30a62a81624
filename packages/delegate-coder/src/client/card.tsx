import { useLayoutEffect, useMemo, useRef, useState, useSyncExternalStore } from 'react'
import { passed, type Outcome } from '../outcome.ts'
import { messageOf } from '../text.ts'
import type { Line } from '../activity.ts'
import { readCall } from './call.ts'
import { Facts } from './facts.tsx'
import type { CardProps } from './dsh.ts'
import type { Page } from './host.ts'
import { useRun } from './use-run.ts'
import { STATES, wordsFor, type Words } from './words.ts'

export function Card({ page, callId, sessionId, cwd, block, openFile }: CardProps & { page: Page }) {
  const words = wordsFor(useSyncExternalStore(page.onLanguageChange, page.language))
  const call = useMemo(() => readCall({ callId, sessionId, block }), [callId, sessionId, block])
  const running = call.state === 'RUNNING'
  const [activityShown, showActivity] = useState(running)
  const [taskShown, showTask] = useState(false)
  const [openProblem, setOpenProblem] = useState<string>()
  const { run, activity, problem: readProblem, unreachable } = useRun(page, call, cwd, activityShown)

  const state = running && unreachable ? 'UNREACHABLE' : running && run?.phase === 'checking' ? 'CHECKING' : call.state
  const { outcome } = call
  const coderId = outcome?.work?.sessionId ?? run?.coderId
  const problem = openProblem ?? readProblem
  const open = (id: string) => page.openSession(call.leadId, id).catch((error) => setOpenProblem(messageOf(error)))

  return (
    <section className="dc-card" data-status={state} aria-label={words.coder}>
      <header>
        <strong>{words.coder}</strong>
        <span className="dc-model">{outcome?.model ?? run?.model}</span>
        <span className="dc-status" role="status" data-tone={STATES[state].tone}>
          {STATES[state][words.language]}
        </span>
      </header>
      <button type="button" className="dc-task" aria-expanded={taskShown} onClick={() => showTask(!taskShown)}>
        <span>{call.task}</span>
      </button>
      <Facts call={call} words={words} openFile={openFile} />
      {(running || coderId) && (
        <details open={activityShown} onToggle={(event) => showActivity(event.currentTarget.open)}>
          <summary>{words.activity}</summary>
          {activityShown && <Log lines={activity?.lines ?? []} placeholder={running ? words.waiting : ''} />}
        </details>
      )}
      <Folded title={words.output} text={failedOutput(outcome)} />
      <Folded title={outcome ? words.report : words.result} text={outcome ? outcome.work?.report : call.text} />
      {problem && <p data-tone="warn">{problem}</p>}
      {coderId && (
        <footer>
          <span>{outcome && usage(outcome, words)}</span>
          <button type="button" onClick={() => void open(coderId)}>
            {words.open}
          </button>
        </footer>
      )}
    </section>
  )
}

/** Marks the place of a card that stands further down. */
export function Stub({ page, ...props }: CardProps & { page: Page }) {
  const words = wordsFor(useSyncExternalStore(page.onLanguageChange, page.language))
  return (
    <p className="dc-stub">
      {words.coder} · {readCall(props).task}
    </p>
  )
}

/** Follows the newest line, unless the reader has scrolled up. */
function Log({ lines, placeholder }: { lines: Line[]; placeholder: string }) {
  const list = useRef<HTMLOListElement>(null)
  const following = useRef(true)
  useLayoutEffect(() => {
    if (following.current) list.current?.scrollTo(0, list.current.scrollHeight)
  })
  const onScroll = ({ scrollHeight, scrollTop, clientHeight }: HTMLElement) => {
    following.current = scrollHeight - scrollTop - clientHeight < 24
  }
  return (
    <ol className="dc-log" ref={list} tabIndex={0} onScroll={(event) => onScroll(event.currentTarget)}>
      {lines.length === 0 && <li data-tone="idle">{placeholder}</li>}
      {lines.map(({ kind, text }, index) => (
        <li key={index} data-kind={kind} title={kind === 'call' || kind === 'result' ? text : undefined}>
          {text}
        </li>
      ))}
    </ol>
  )
}

function Folded({ title, text }: { title: string; text?: string }) {
  if (!text) return null
  return (
    <details>
      <summary>{title}</summary>
      <pre tabIndex={0}>{text}</pre>
    </details>
  )
}

function failedOutput(outcome?: Outcome): string | undefined {
  const result = outcome?.acceptance?.result
  return result && 'output' in result && !passed(result) ? result.output : undefined
}

function usage({ work, durationMs }: Outcome, words: Words): string {
  const { input = 0, cached = 0, output = 0 } = work?.tokens ?? {}
  const tokens = words.tokens((input + cached).toLocaleString('en'), output.toLocaleString('en'))
  return `${tokens} · ${words.seconds((durationMs / 1000).toFixed(1))}`
}
