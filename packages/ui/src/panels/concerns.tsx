// One row for each kind of concern. `children` are further buttons.
import type { Concern } from '@agent-sync/core/page'
import type { ReactNode } from 'react'
import { useUi } from '../context.ts'
import { Button } from '../parts/controls.tsx'
import { Dismiss } from '../parts/dismiss.tsx'
import { Diff, Evidence, Glyph, Time } from '../parts/events.tsx'
import { Undo } from '../parts/undo.tsx'
import { Who } from '../parts/who.tsx'
import { Note } from './notes.tsx'

interface Props<Kind = Concern['kind']> {
  concern: Extract<Concern, { kind: Kind }>
  children: ReactNode
}

export function ConcernRow({ concern, children }: Props) {
  switch (concern.kind) {
    case 'overwrite':
      return <Overwrite concern={concern}>{children}</Overwrite>
    case 'stop':
      return <Stop concern={concern}>{children}</Stop>
    case 'dead':
      return <DeadRun concern={concern}>{children}</DeadRun>
    case 'note':
      return <Note note={concern.note}>{children}</Note>
  }
}

function Head({ label, tone, ts, children }: { label: string; tone: string; ts: number; children: ReactNode }) {
  return (
    <p className="as-head">
      <span>
        <span className="as-label" data-tone={tone}>
          {label}
        </span>{' '}
        {children}
      </span>
      <Time ts={ts} isRelative />
    </p>
  )
}

function Overwrite({ concern, children }: Props<'overwrite'>) {
  const { words, go } = useUi()
  const { by, writer, path, certain, count, lines } = concern
  return (
    <>
      <Head label={words.overwritten} tone="failed" ts={concern.ts}>
        <code>{path}</code>
      </Head>
      <p>
        <Who actor={writer} /> {words.lost(count, certain)[0]} <Who actor={by.actor} around={by.item.id} />
        {words.lost(count, certain)[1]}
      </p>
      <Diff patch={lines.map((line) => `- ${line}`).join('\n')} />
      <div className="as-row">
        <Button onClick={() => go({ name: 'changes', path, at: by.item.id })}>{words.diff}</Button>
        <Undo id={concern.change} />
        {children}
      </div>
    </>
  )
}

function Stop({ concern, children }: Props<'stop'>) {
  const { words, go } = useUi()
  const { actor, ran, call, times, subject } = concern
  const reasons = [concern, ...concern.otherReasons]
  const file = reasons.find(({ path, rule }) => path && rule !== 'claimed') ?? reasons.find(({ path }) => path)
  return (
    <>
      <Head label={ran ? words.warnedLabel : words.stoppedLabel} tone="denied" ts={concern.ts}>
        <code>{subject}</code>
      </Head>
      <p>
        <Who actor={actor} around={call?.id} /> {ran ? words.warned : words.stopped(times)}
      </p>
      {call?.kind === 'command' && call.text !== subject && <code className="as-muted">{call.text}</code>}
      {reasons.map((reason, index) => (
        <Evidence
          key={reason.evidence.item.id}
          of={reason.evidence}
          isSameRequest={reason.evidence.request === reasons[index + 1]?.evidence.request}
          did={(when) => words.rules[reason.rule](when) + (reason.subject === subject ? '' : ` (${reason.subject})`)}
        />
      ))}
      <div className="as-row">
        {file && (
          <Button onClick={() => go({ name: 'changes', path: file.path, at: file.evidence.item.id })}>
            {words.diff}
          </Button>
        )}
        {children}
      </div>
    </>
  )
}

function DeadRun({ concern: { how, actor, last, ts }, children }: Props<'dead'>) {
  const { words } = useUi()
  return (
    <>
      <Head label={words.dead[how]} tone={how === 'silent' ? 'denied' : 'failed'} ts={ts}>
        <Who actor={actor} isBare />
      </Head>
      {actor.title && <q title={actor.title}>{actor.title}</q>}
      {last && (
        <p className="as-line">
          <Glyph {...last} />
          <span data-kind={last.kind} title={last.text}>
            {last.text}
          </span>
        </p>
      )}
      <div className="as-row">
        <Dismiss session={actor.sessionId} />
        {children}
      </div>
    </>
  )
}
