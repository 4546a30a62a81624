// The pieces of an event's line.
import type { Involvement, Item } from '@agent-sync/core/page'
import { useUi } from '../context.ts'
import { ago, clock, exactDuration } from '../format.ts'
import { Who } from './who.tsx'

export function Time({ ts, isRelative }: { ts: number; isRelative?: boolean }) {
  const { snapshot, words } = useUi()
  return (
    <time title={new Date(ts).toLocaleString(words.locale)}>{(isRelative ? ago : clock)(ts, snapshot.now, words)}</time>
  )
}

export function Glyph({ kind, outcome }: { kind: string; outcome?: string }) {
  return <i className="as-glyph" data-kind={kind} data-outcome={outcome} aria-hidden />
}

/** How it ended and how long it took. Nothing for what simply worked at once. */
export function Outcome({ item }: { item: Item }) {
  const { words } = useUi()
  const { kind, outcome, exitCode, ts, endTs } = item
  const isRun = kind === 'command'
  if (!outcome || (outcome === 'ok' && !isRun)) return null
  const ending = exitCode ? words.exit(exitCode) : words.outcomes[outcome]
  return (
    <span className="as-outcome" data-tone={outcome}>
      {isRun && outcome !== 'unknown' && endTs - ts >= 1000
        ? `${ending} · ${exactDuration(endTs - ts, words)}`
        : ending}
    </span>
  )
}

export function ItemLine({ item }: { item: Item }) {
  return (
    <p className="as-line">
      <Glyph {...item} />
      <span data-kind={item.kind} title={item.text}>
        {item.text}
      </span>
      <Outcome item={item} />
      <Time ts={item.isOpen ? item.ts : item.endTs} isRelative />
    </p>
  )
}

/** Who did it and when, and what they had been asked. */
export function Evidence(props: { of: Involvement; did: (when: string) => string; isSameRequest?: boolean }) {
  const { actor, item, request } = props.of
  const { snapshot, words } = useUi()
  return (
    <div>
      <Who actor={actor} around={item.id} isBare={request !== undefined} />{' '}
      {props.did(ago(item.ts, snapshot.now, words))}
      {request && !props.isSameRequest && <q title={request}>{request}</q>}
    </div>
  )
}

export function LineCounts({ added, removed }: { added: number; removed: number }) {
  if (added + removed === 0) return null
  return (
    <span className="as-counts">
      <ins>+{added}</ins> <del>−{removed}</del>
    </span>
  )
}

const LINE_KINDS: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'hunk', '\\': 'hunk' }

/** The hunks of a unified patch. */
export function Diff({ patch, isCut }: { patch: string; isCut?: boolean | undefined }) {
  const { words } = useUi()
  return (
    <pre className="as-diff">
      {patch
        .replace(/\n$/, '')
        .split('\n')
        .map((line, index) => (
          <span key={index} data-line={LINE_KINDS[line.charAt(0)]}>
            {line || ' '}
          </span>
        ))}
      {isCut && <span data-line="hunk">{words.diffCut}</span>}
    </pre>
  )
}
