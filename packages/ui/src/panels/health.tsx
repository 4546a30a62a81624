import type { Check } from '@agent-sync/core/page'
import { useUi } from '../context.ts'
import { Panel } from '../parts/cards.tsx'
import { Loaded } from '../parts/notices.tsx'
import { usePrograms } from '../parts/who.tsx'
import { useRead } from '../use-read.ts'

const LEVELS = ['problem', 'note', 'ok'] as const

/** What `doctor` reports, problems first. */
export function Health() {
  const { words } = useUi()
  const read = useRead('health', {}, { gapMs: 30_000 })
  const problems = read.value?.filter(({ level }) => level === 'problem').length
  const verdict = problems !== undefined && (
    <span className="as-status" data-tone={problems ? 'failed' : 'ok'}>
      {problems ? words.problems(problems) : words.well}
    </span>
  )

  return (
    <Panel name="health" title={words.health} summary={verdict} isEmpty={!problems}>
      <Loaded read={read}>
        {(checks) => (
          <ul className="as-checks">
            {LEVELS.flatMap((wanted) => checks.filter(({ level }) => level === wanted)).map((check, index) => (
              <CheckRow key={index} check={check} />
            ))}
          </ul>
        )}
      </Loaded>
    </Panel>
  )
}

/** A check is worded in English. Where the page has words of its own for it, those come first. */
function CheckRow({ check: { code, level, participant, message, fix } }: { check: Check }) {
  const { words } = useUi()
  const { label } = usePrograms()
  const own = words.checks[`${code} ${level}`] ?? words.checks[code]
  const name = participant && <strong>{label(participant)} </strong>
  const original = <span lang="en">{[message, fix].filter(Boolean).join(' ')}</span>
  return (
    <li data-tone={level}>
      {own ? (
        <details>
          <summary>
            {name}
            {own}
          </summary>
          {original}
        </details>
      ) : (
        <>
          {name}
          {original}
        </>
      )}
    </li>
  )
}
