import { searchableText, type StoredEvent } from '@agent-sync/bus'
import { displayPath, type Envelope, lastTime, oneLine, printable } from '@agent-sync/contract'
import type { Processes } from '@agent-sync/ledger'
import { resultOf } from '@agent-sync/ledger/shell'
import { runningState } from '../../model/activity.ts'
import type { Sync } from '../../model/sync.ts'

type Outcome = 'running' | 'ok' | 'failed' | 'denied' | 'aborted' | 'unknown'

/** One event as a person sees it. Its text is somebody else's: show it as text. */
export interface Item {
  /** For `itemDetail` and `releaseClaim`. */
  id: number
  kind: Envelope['kind']
  ts: number
  /** The same as `ts` for what has no length, and now for a call that still runs, or may. */
  endTs: number
  /** It still runs, or may. */
  isOpen?: true
  /** On one line. */
  text: string
  outcome?: Outcome
  /** Only where it is the command's own, and not that of a later `| tail`. */
  exitCode?: number
  bySubagent?: true
}

export interface ItemDetail {
  text: string
  /** The end of what a command printed. */
  output?: string
  /** Where a command ran, if not in the given folder. */
  cwd?: string
}

const LINE_CHARS = 160

/** Paths are shown relative to `folder`. */
export function toItem(sync: Sync, event: StoredEvent, folder: string, processes?: Processes): Item {
  const { id, envelope } = event
  const running = runningState(sync, event, processes)
  const isOpen = running === 'yes' || (running === 'unsure' && 'status' in envelope && envelope.status === 'running')
  const outcome = running === 'yes' ? 'running' : outcomeOf(envelope)
  const exitCode = envelope.kind === 'command' ? resultOf(envelope).exitCode : undefined
  return {
    id,
    kind: envelope.kind,
    ts: envelope.ts,
    endTs: isOpen ? sync.now() : lastTime(envelope),
    text: oneLine(textOf(envelope, folder, ', '), LINE_CHARS),
    ...(isOpen && { isOpen }),
    ...(outcome && { outcome }),
    ...(exitCode !== undefined && { exitCode }),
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

export function textOf(envelope: Envelope, folder: string, separator: string): string {
  const files = (paths: readonly string[]) => paths.map((path) => displayPath(folder, path)).join(separator)
  switch (envelope.kind) {
    case 'command':
      return envelope.command ?? ''
    case 'edit':
    case 'read':
      return files(envelope.paths)
    case 'change':
      return files([envelope.path])
    case 'claim':
      return envelope.command ?? files(envelope.paths)
    case 'tool':
      return [envelope.name, envelope.text].filter(Boolean).join(' ')
    default:
      return searchableText(envelope)
  }
}

function outcomeOf(envelope: Envelope): Outcome | undefined {
  if (envelope.kind === 'turn')
    return envelope.phase === 'failed' || envelope.phase === 'aborted' ? envelope.phase : undefined
  if (envelope.kind !== 'command' && envelope.kind !== 'edit') return undefined
  if (envelope.status === 'denied') return 'denied'
  if (envelope.status === 'failed') return 'failed'
  if (envelope.kind === 'edit') return envelope.status === 'done' ? 'ok' : 'unknown'
  const { outcome } = resultOf(envelope)
  return outcome === 'passed' ? 'ok' : outcome
}
