import { searchableText, type StoredEvent } from '@agent-sync/bus'
import { displayPath, type Envelope, lastTime, oneLine, printable } from '@agent-sync/contract'
import { isRunning } from '@agent-sync/ledger'
import { turnsSince } from '../../model/peers.ts'
import type { Sync } from '../../model/sync.ts'

type Outcome = 'running' | 'ok' | 'failed' | 'denied' | 'aborted' | 'unknown'

/** One event as a person sees it. Its text is somebody else's: show it as text. */
export interface Item {
  /** For `itemDetail` and `releaseClaim`. */
  id: number
  kind: Envelope['kind']
  ts: number
  /** The same as `ts` for what has no length, and now for what still runs. */
  endTs: number
  /** On one line. */
  text: string
  outcome?: Outcome
  exitCode?: number
  bySubagent?: true
}

export interface ItemDetail {
  text: string
  /** The end of what a failed command printed. */
  output?: string
  /** Where a command ran, if not in the given folder. */
  cwd?: string
}

const LINE_CHARS = 160

/** Paths are shown relative to `folder`. */
export function toItem(sync: Sync, event: StoredEvent, folder: string): Item {
  const { id, envelope } = event
  const outcome = outcomeOf(sync, event)
  return {
    id,
    kind: envelope.kind,
    ts: envelope.ts,
    endTs: outcome === 'running' ? sync.now() : lastTime(envelope),
    text: oneLine(textOf(envelope, folder, ', '), LINE_CHARS),
    ...(outcome && { outcome }),
    ...(envelope.kind === 'command' && envelope.exitCode !== undefined && { exitCode: envelope.exitCode }),
  }
}

/** All that is stored of an item. Null once it is hidden or forgotten. */
export function itemDetail(sync: Sync, id: number, folder: string): ItemDetail | null {
  const envelope = sync.bus.allEvents.byIds([id])[0]?.envelope
  if (!envelope) return null
  const text = printable(textOf(envelope, folder, '\n'))
  if (envelope.kind !== 'command') return { text }
  const cwd = displayPath(folder, envelope.cwd)
  return { text, ...(envelope.output && { output: printable(envelope.output) }), ...(cwd !== '.' && { cwd }) }
}

function textOf(envelope: Envelope, folder: string, separator: string): string {
  const files = (paths: readonly string[]) => paths.map((path) => displayPath(folder, path)).join(separator)
  switch (envelope.kind) {
    case 'command':
      return envelope.command ?? ''
    case 'edit':
      return files(envelope.paths)
    case 'claim':
      return envelope.command ?? files(envelope.paths)
    case 'tool':
    case 'turn':
      return envelope.text ?? ''
    default:
      return searchableText(envelope)
  }
}

function outcomeOf(sync: Sync, event: StoredEvent): Outcome | undefined {
  const { envelope } = event
  if (envelope.kind === 'turn') return envelope.phase === 'failed' ? 'failed' : 'aborted'
  if (envelope.kind !== 'command' && envelope.kind !== 'edit') return undefined
  if (envelope.status === 'denied') return 'denied'
  if (envelope.status === 'failed') return 'failed'
  if (envelope.kind === 'edit') return envelope.status === 'done' ? 'ok' : 'unknown'
  if (envelope.status === 'running')
    return isRunning(envelope, turnsSince(sync, event), sync.now()) === 'yes' ? 'running' : 'unknown'
  if (envelope.exitCode === undefined) return 'unknown'
  return envelope.exitCode === 0 ? 'ok' : 'failed'
}
