import { useCallback } from 'react'
import { useLabel, useLoaded, useTab } from './hooks.ts'
import { Card } from './parts.tsx'

const POLL_MS = 30_000

/** What `doctor` reports. Problems are always in view. */
export function Health() {
  const { words, ask } = useTab()
  const label = useLabel()
  const { value: checks, error } = useLoaded(
    useCallback(() => ask('health', {}), [ask]),
    { everyMs: POLL_MS },
  )
  if (!checks && !error) return null

  const rows = (checks ?? []).map(({ code, participant, level, message, fix }, index) => ({
    isProblem: level === 'problem',
    row: (
      <li key={index} data-tone={level}>
        <strong>{[participant && label(participant), words.checks[code]].filter(Boolean).join(' · ') || code}</strong>
        <p lang="en">{message}</p>
        {fix && <p lang="en">{fix}</p>}
      </li>
    ),
  }))
  const problems = rows.filter(({ isProblem }) => isProblem).map(({ row }) => row)
  const others = rows.filter(({ isProblem }) => !isProblem).map(({ row }) => row)
  const isWell = !error && problems.length === 0
  const verdict = (
    <span className="as-status as-end" data-tone={isWell ? 'ok' : 'failed'}>
      {isWell ? words.well : words.unwell}
    </span>
  )

  return (
    <Card title={words.health} tools={verdict}>
      <div className="as-checks">
        {error && <p>{error}</p>}
        {problems.length > 0 && <ul>{problems}</ul>}
        <details>
          <summary>{words.otherChecks(others.length)}</summary>
          <ul>{others}</ul>
        </details>
      </div>
    </Card>
  )
}
