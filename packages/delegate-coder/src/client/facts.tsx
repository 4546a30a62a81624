// The card's table of what was asked and what the host found.
import type { ReactNode } from 'react'
import { passed, type Bounded, type Change, type CommandResult, type Status } from '../outcome.ts'
import type { Call } from './call.ts'
import type { Words } from './words.ts'

interface Props {
  call: Call
  words: Words
  openFile?: (path: string) => void
}

/** For these, the status and the other rows already give the cause, in the reader's language. */
const EXPLAINED: Status[] = [
  'UNVERIFIED',
  'CHANGED_OUTSIDE_SCOPE',
  'ACCEPTANCE_FAILED',
  'FAILED',
  'NO_STATUS',
  'CANCELLED',
]

export function Facts({ call, words, openFile }: Props) {
  const { outcome } = call
  const work = outcome?.work
  const files = (changes?: Bounded<Change>) =>
    rows(changes, words, ({ path, kind }) => (
      <>
        <button type="button" disabled={kind === 'deleted' || !openFile} onClick={() => openFile?.(path)}>
          <code>{path}</code>
        </button>
        <span data-tone="idle">{words[kind]}</span>
      </>
    ))
  const outside = files(work?.outside)
  const denied = rows(work?.denied, words, (denial) => (
    <>
      <code>{denial.call}</code>
      <span data-tone="idle">{words.deniedBy[denial.by]}</span>
    </>
  ))

  return (
    <dl className="dc-facts">
      <Fact name={words.need}>{outcome?.need && <strong>{outcome.need}</strong>}</Fact>
      <Fact name={words.cause}>{outcome && !EXPLAINED.includes(outcome.status) && outcome.cause}</Fact>
      <Fact name={words.scope}>{call.scope.length > 0 && <code>{call.scope.join(', ')}</code>}</Fact>
      <Fact name={words.acceptance}>
        <Acceptance call={call} words={words} />
      </Fact>
      <Fact name={words.changed}>{work && (files(work.changed) ?? words.noFiles)}</Fact>
      <Fact name={words.outside}>
        {outside && (
          <>
            {outside}
            <span data-tone="warn">{words.outsideHint}</span>
          </>
        )}
      </Fact>
      <Fact name={words.byAcceptance}>{files(work?.byAcceptance)}</Fact>
      <Fact name={words.denied}>{denied}</Fact>
      <Fact name={words.unchecked}>{rows(work?.unchecked, words, (name) => name)}</Fact>
    </dl>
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
  const parts = [...describe(result, words), ...(repairs > 0 ? [words.repairs(repairs)] : [])]
  return (
    <span className="dc-inline">
      <code>{call.command}</code>
      {acceptance && <span data-tone={passed(result) ? 'good' : ran ? 'bad' : 'idle'}>{parts.join(' · ')}</span>}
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
