import type { Result } from '@agent-sync/core/page'
import type { ReactNode } from 'react'
import { useUi } from '../context.ts'
import { LineCounts, Time } from '../parts/events.tsx'
import { Loaded } from '../parts/notices.tsx'
import { useRead } from '../use-read.ts'

type Data = Result<'brief'>

export function Brief({ session }: { session: string }) {
  return (
    <Loaded read={useRead('brief', { session }, { gapMs: 1000 })}>
      {(brief) => (
        <div className="as-brief">
          <Unfinished {...brief} />
          <Said {...brief} />
          <Work {...brief} />
        </div>
      )}
    </Loaded>
  )
}

/** Nothing for no rows. `more` counts those that are left out. */
function Part({ title, more = 0, rows }: { title: string; more?: number; rows: ReactNode[] }) {
  const { words } = useUi()
  if (rows.length === 0) return null
  return (
    <section aria-label={title}>
      <h4>{title}</h4>
      <ul>
        {rows.map((row, index) => (
          <li key={index}>{row}</li>
        ))}
        {more > 0 && <li className="as-muted">{words.brief.leftOut(more)}</li>}
      </ul>
    </section>
  )
}

const prose = (text: string | null | undefined) => (text ? [<p className="as-prose">{text}</p>] : [])

function Unfinished({ unfinished }: Data) {
  const { brief: words } = useUi().words
  const rows = unfinished.map(({ state, text, code, output }) => (
    <>
      <span className="as-label" data-tone={state === 'running' ? state : state.includes('fail') ? 'failed' : 'denied'}>
        {words.states[state]}
      </span>{' '}
      {text} {code && <code>{code}</code>}
      {output && <pre className="as-code">{output}</pre>}
    </>
  ))
  return <Part title={words.unfinished} rows={rows} />
}

function Said({ requests, moreRequests, conclusion, remark, points, summary }: Data) {
  const { brief: words } = useUi().words
  const asked = requests.map(({ at, text, question }) => (
    <>
      {question && <blockquote className="as-prose as-short">{question}</blockquote>}
      <div className="as-head">
        <p className="as-prose as-short">{text}</p>
        <Time ts={at} />
      </div>
    </>
  ))
  const noted = points.map(({ kind, text }) => (
    <>
      <span className="as-tag">{words.points[kind]}</span> {text}
    </>
  ))
  return (
    <>
      <Part title={words.requests} more={moreRequests} rows={asked} />
      <Part
        title={conclusion?.answersLatestRequest ? words.conclusion : words.earlierConclusion}
        rows={prose(conclusion?.text)}
      />
      <Part title={words.remark} rows={prose(remark)} />
      <Part title={words.earlierTurns} rows={noted} />
      <Part title={words.summary} rows={prose(summary)} />
    </>
  )
}

function Work({ files, moreFiles, possiblyChanged, commands, subagents }: Data) {
  const { words, go } = useUi()
  const changed = files.map(({ path, name, lines, removed, disk }) => (
    <>
      <button className="as-path" onClick={() => go({ name: 'changes', path })}>
        {name}
      </button>{' '}
      {lines && <LineCounts {...lines} />} {removed && <span className="as-tag">{words.changeKinds.deleted}</span>}{' '}
      {disk && disk !== 'as-left' && <span className="as-tag">{words.brief.disk[disk]}</span>}
    </>
  ))
  const ran = commands.map(({ command, outcome }) => (
    <div className="as-head">
      <code className="as-prose as-short">{command}</code>
      <span className="as-outcome" data-tone={outcome === 'passed' ? 'ok' : outcome}>
        {words.outcomes[outcome === 'passed' ? 'ok' : outcome]}
      </span>
    </div>
  ))
  const helped = subagents.map(({ title, said }) => (
    <>
      <strong>{title}</strong>
      <p className="as-prose as-short">{said}</p>
    </>
  ))
  return (
    <>
      <Part title={words.brief.files} more={moreFiles} rows={changed} />
      <Part
        title={words.brief.possiblyChanged}
        rows={possiblyChanged.map((path) => (
          <code>{path}</code>
        ))}
      />
      <Part title={words.brief.commands} rows={ran} />
      <Part title={words.brief.subagents} rows={helped} />
    </>
  )
}
