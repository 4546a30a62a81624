import { messageOf } from '@agent-sync/contract/browser'
import { useMemo, useState, useSyncExternalStore } from 'react'
import { lacksCoder, type Tokens } from '../outcome.ts'
import { readCall, type Call, type State } from './call.ts'
import { Changes } from './changes.tsx'
import type { CardProps } from './dsh.ts'
import { Facts } from './facts.tsx'
import type { Page } from './host.ts'
import { Log } from './log.tsx'
import { Picker } from './picker.tsx'
import { useRun, type Followed } from './use-run.ts'
import { STATES, wordsFor, type Words } from './words.ts'

type Props = CardProps & { page: Page }

const useWords = (page: Page) => wordsFor(useSyncExternalStore(page.onLanguageChange, page.language))

export function Card({ page, callId, sessionId, cwd, block, openFile, useProjection }: Props) {
  const words = useWords(page)
  const call = useMemo(() => readCall({ callId, sessionId, block }), [callId, sessionId, block])
  const [toggled, showActivity] = useState<boolean>()
  const [taskShown, showTask] = useState(false)
  const [openProblem, setOpenProblem] = useState<string>()
  const showsActivity = toggled ?? call.state === 'RUNNING'
  const leadTokens = JSON.stringify(useProjection?.('tokenUsage'))
  const followed = useRun(page, call, { sessionId, workspace: cwd, showsActivity, leadTokens })

  const { outcome } = call
  const { run, activity, refresh } = followed
  const state = stateOf(call, followed)
  const isBusy = STATES[state].tone === 'busy'
  const result = outcome?.acceptance?.result
  const neverStarted = outcome && lacksCoder(outcome) && (outcome.work?.steps ?? 0) <= 1
  const coderId = neverStarted ? undefined : (outcome?.work?.sessionId ?? run?.coderId)
  const problem = openProblem ?? followed.problem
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
      <Facts call={call} state={state} run={run} words={words} />
      {outcome && lacksCoder(outcome) && <Picker page={page} sessionId={sessionId} words={words} />}
      {!neverStarted && <Changes {...{ page, sessionId, run, words, openFile, refresh }} work={outcome?.work} />}
      {(isBusy || coderId) && (
        <details open={showsActivity}>
          <summary
            onClick={(event) => {
              event.preventDefault()
              showActivity(!showsActivity)
            }}
          >
            {words.activity}
          </summary>
          {showsActivity && (
            <Log lines={activity?.lines ?? []} placeholder={isBusy ? words.thinking : ''} words={words} />
          )}
        </details>
      )}
      <Folded title={words.output} text={result && 'output' in result ? result.output : undefined} />
      <Folded title={words.report} text={outcome?.work?.report} />
      <Folded title={words.result} text={outcome || state === 'INTERRUPTED' ? undefined : call.text} />
      {problem && <p data-tone="warn">{problem}</p>}
      {coderId && (
        <footer>
          <Figures call={call} followed={followed} words={words} />
          <button type="button" className="dc-button" onClick={() => void open(coderId)}>
            {words.open}
          </button>
        </footer>
      )}
    </section>
  )
}

/** Marks the place of a card that stands further down. */
export function Stub({ page, ...props }: Props) {
  return (
    <p className="dc-stub">
      {useWords(page).coder} · {readCall(props).task}
    </p>
  )
}

/** The page may not have heard that DSH ended, so what the host says of the run comes first. */
function stateOf(call: Call, { run, unreachable }: Followed): State {
  const inScope = run?.files?.filter(({ group }) => group === 'scope') ?? []
  if (inScope.length > 0 && inScope.every(({ undone }) => undone)) return 'UNDONE'
  if (call.state !== 'RUNNING') return call.state
  if (run?.phase === 'interrupted') return 'INTERRUPTED'
  if (unreachable) return 'UNREACHABLE'
  return run?.phase === 'checking' ? 'CHECKING' : 'RUNNING'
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

function Figures({ call: { outcome }, followed, words }: { call: Call; followed: Followed; words: Words }) {
  const { run, activity, usage } = followed
  const { steps, tokens } = outcome?.work ?? activity ?? {}
  const elapsedMs = outcome?.durationMs ?? run?.elapsedMs
  const count = (value: number) => value.toLocaleString('en')
  const total = ({ input, cached, output }: Tokens) => count(input + cached + output)
  const own = [
    elapsedMs !== undefined && words.duration(Math.max(1, Math.round(elapsedMs / 1000))),
    steps && words.steps(steps),
    tokens && words.tokens(count(tokens.input + tokens.cached), count(tokens.output)),
  ]
  return (
    <p>
      <span>{own.filter(Boolean).join(' · ')}</span>
      {usage && <span>{words.sessionTokens(total(usage.coder), total(usage.lead))}</span>}
    </p>
  )
}
