// The card's table of what was asked and what the host found.
import type { ReactNode } from 'react'
import type { RunView } from '../card-api.ts'
import { bounded, passed, type Bounded, type CommandResult, type Refusal, type Status } from '../outcome.ts'
import type { Call, State } from './call.ts'
import type { Words } from './words.ts'

interface Props {
  call: Call
  words: Words
}

/** Their cause is in a provider's or DSH's words, or names what to fix. The card's own words explain the others. */
const QUOTED: Status[] = ['MODEL_ERROR', 'HOST_ERROR', 'ACCEPTANCE_NOT_RUN', 'REFUSED']
const EXPLAINED: Refusal[] = ['plan', 'busy', 'subagent']

export function Facts({ call, state, run, words }: Props & { state: State; run?: RunView | null }) {
  const { outcome } = call
  const { work, refusal, cause, need } = outcome ?? {}
  const explanation = refusal ? words.refusals[refusal] : words.explanations[state]
  const isQuoted = outcome && QUOTED.includes(outcome.status) && !(refusal && EXPLAINED.includes(refusal))
  const denied = rows(work?.denied, words, (denial) => (
    <>
      <code>{denial.call}</code>
      <span data-tone="idle">{words.deniedBy[denial.by]}</span>
    </>
  ))

  return (
    <>
      {explanation && <p className="dc-note">{explanation}</p>}
      <dl className="dc-facts">
        <Fact name={words.need}>{need && <strong>{words.translate(need)}</strong>}</Fact>
        <Fact name={words.cause}>{isQuoted && cause && <code>{words.translate(cause)}</code>}</Fact>
        <Fact name={words.scope}>{call.scope.length > 0 && <code>{call.scope.join(', ')}</code>}</Fact>
        <Fact name={words.acceptance}>
          <Acceptance call={call} words={words} />
        </Fact>
        <Fact name={words.denied}>{denied}</Fact>
        <Fact name={words.ended}>
          {rows(work?.ended ?? bounded(run?.ended ?? []), words, (command) => (
            <code>{command}</code>
          ))}
        </Fact>
        <Fact name={words.unchecked}>{rows(work?.unchecked, words, words.translate)}</Fact>
      </dl>
    </>
  )
}

function Fact({ name, children }: { name: string; children: ReactNode }) {
  if (!children) return null
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  )
}

function Acceptance({ call, words }: Props) {
  if (!call.command) return words.noCommand
  const acceptance = call.outcome?.acceptance
  const { result, repairs = 0 } = acceptance ?? {}
  const ran = result && result.kind !== 'not-run'
  const isDoubtful = passed(result) && !!call.outcome?.work?.checks?.items.length
  const tone = isDoubtful ? 'warn' : passed(result) ? 'good' : ran ? 'bad' : 'idle'
  const parts = [
    ...(isDoubtful ? [words.passedAltered] : describe(result, words)),
    ...(repairs > 0 ? [words.repairs(repairs)] : []),
  ]
  return (
    <span className="dc-inline">
      <code>{call.command}</code>
      {acceptance && <span data-tone={tone}>{parts.join(' · ')}</span>}
    </span>
  )
}

function describe(result: CommandResult | undefined, words: Words): string[] {
  switch (result?.kind) {
    case 'exited':
      return [passed(result) ? words.passed : words.failed, words.exit(result.exitCode)]
    case 'timed-out':
      return [words.failed, words.timedOut]
    case 'killed':
      return [words.failed, result.signal]
    case 'not-run':
      return [words.noResult]
    case undefined:
      return [words.notRun]
  }
}

/** Nothing at all for an empty list, so that its row is left out. */
function rows<Item>(list: Bounded<Item> | undefined, words: Words, show: (item: Item) => ReactNode) {
  if (!list?.items.length) return undefined
  return (
    <ul className="dc-list">
      {list.items.map((item, index) => (
        <li key={index} className="dc-inline">
          {show(item)}
        </li>
      ))}
      {list.omitted > 0 && <li data-tone="idle">{words.more(list.omitted)}</li>}
    </ul>
  )
}
