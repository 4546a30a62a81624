// The coder's session log as the lines that the card shows. Pure.
import { readClaim } from '../claim.ts'
import { argumentsOf, textOf, toolResultOf, type SessionEvent } from '../host/events.ts'
import { clip, oneLine, splitLines } from '../text.ts'

export interface Line {
  kind: 'text' | 'call' | 'result' | 'error' | 'notice'
  text: string
}

export interface Activity {
  lines: Line[]
  /** Text of the reply that is still arriving. */
  streaming: string
  /** The coder has said DONE, and has not been sent back. */
  claimsDone: boolean
  lastSeq: number
}

export const MAX_LINES = 60
const MAX_LINE_CHARS = 600

export const NO_ACTIVITY: Activity = { lines: [], streaming: '', claimsDone: false, lastSeq: -1 }

/** Events that were folded before are skipped, so pages of history may overlap. */
export function foldActivity(activity: Activity, events: readonly SessionEvent[]): Activity {
  return events.reduce((state, event) => (event.seq > state.lastSeq ? fold(state, event) : state), activity)
}

/** Paths in the `workspace` are shown relative to it. */
export function visibleLines({ lines, streaming }: Activity, workspace?: string): Line[] {
  const shorten = (text: string) =>
    workspace ? text.replaceAll(`${workspace}/`, '').replaceAll(`${workspace}\\`, '') : text
  return [...lines, ...textLines(streaming)].slice(-MAX_LINES).map(({ kind, text }) => ({ kind, text: shorten(text) }))
}

function fold(previous: Activity, event: SessionEvent): Activity {
  const state = { ...previous, lastSeq: event.seq }
  const add = (...lines: Line[]) => ({ ...state, lines: [...state.lines, ...lines].slice(-MAX_LINES) })
  const { data } = event
  switch (event.type) {
    case 'assistant/chunk':
      return data.chunk?.type === 'text-delta' ? { ...state, streaming: state.streaming + data.chunk.text } : state
    // A request that is retried streams its text again.
    case 'llm/retry':
      return { ...state, streaming: '' }
    case 'assistant/message': {
      const text = textOf(data.message?.content)
      return { ...add(...textLines(text)), streaming: '', claimsDone: readClaim(text).status === 'DONE' }
    }
    case 'tool/call':
      return { ...add(line('call', `${data.name} ${subjectOf(data.arguments)}`)), claimsDone: false }
    case 'tool/result': {
      const { failed, text } = toolResultOf(event)
      return add(line(failed ? 'error' : 'result', withoutFileTags(text)))
    }
    case 'user/message':
      return data.source?.summary ? { ...add(line('notice', data.source.summary)), claimsDone: false } : state
    default:
      return state
  }
}

function line(kind: Line['kind'], text: string): Line {
  return { kind, text: oneLine(text, MAX_LINE_CHARS) }
}

function textLines(text: string): Line[] {
  return splitLines(text)
    .filter((part) => part.trim() !== '')
    .slice(-MAX_LINES)
    .map((part) => ({ kind: 'text', text: clip(part, MAX_LINE_CHARS) }))
}

function subjectOf(logged: unknown): string {
  const args = argumentsOf(logged)
  const subject = args.file_path ?? args.command ?? args.pattern ?? args.path
  return typeof subject === 'string' ? subject : JSON.stringify(args)
}

/** DSH's file tools wrap their answer in tags that repeat the call. */
function withoutFileTags(text: string): string {
  return /^<path>.*<\/path>\s*<type>.*<\/type>\s*<content>([^]*)<\/content>\s*$/.exec(text)?.[1] ?? text
}
