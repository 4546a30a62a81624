// The coder's session log as what the card shows of it. Pure.
import { clip, oneLine } from '@agent-sync/contract'
import { asInput } from '@agent-sync/contract/parser'
import { textOf, toolResultOf, type SessionEvent } from './host/events.ts'
import { splitLines } from './text.ts'

export interface Line {
  kind: 'text' | 'thought' | 'call' | 'result' | 'error' | 'notice'
  text: string
}

/** The reply that is still arriving. */
export interface Streaming {
  thought: string
  text: string
}

const MAX_LINES = 60
const MAX_LINE_CHARS = 600
const MAX_UNSHORTENED_CHARS = 4000

/** The last lines, with paths in the `workspace` shown relative to it. */
export function linesOf(events: readonly SessionEvent[], streaming?: Streaming, workspace?: string): Line[] {
  const shorten = (text: string) =>
    workspace ? text.replaceAll(`${workspace}/`, '').replaceAll(`${workspace}\\`, '') : text
  const lines = streaming?.text
    ? textLines('text', streaming.text)
    : textLines('thought', streaming?.thought ?? '').slice(-3)
  for (let at = events.length - 1; at >= 0 && lines.length < MAX_LINES; at--) lines.unshift(...eventLines(events[at]!))
  return lines.slice(-MAX_LINES).map(({ kind, text }) => ({ kind, text: clip(shorten(text), MAX_LINE_CHARS) }))
}

function eventLines(event: SessionEvent): Line[] {
  const { data } = event
  const line = (kind: Line['kind'], text: string) => [{ kind, text: oneLine(text, MAX_UNSHORTENED_CHARS) }]
  switch (event.type) {
    case 'assistant/message':
      return textLines('text', textOf(data.message?.content))
    case 'tool/call':
      return line('call', `${data.name} ${subjectOf(data.arguments)}`)
    case 'tool/result': {
      const { failed, text } = toolResultOf(event)
      return line(failed ? 'error' : 'result', withoutFileTags(text))
    }
    case 'user/message':
      return data.source?.summary ? line('notice', data.source.summary) : []
    default:
      return []
  }
}

function textLines(kind: Line['kind'], text: string): Line[] {
  return splitLines(text)
    .filter((part) => part.trim() !== '')
    .slice(-MAX_LINES)
    .map((part) => ({ kind, text: part }))
}

function subjectOf(logged: unknown): string {
  const args = asInput(logged)
  const subject = args.file_path ?? args.command ?? args.pattern ?? args.path
  return typeof subject === 'string' ? subject : JSON.stringify(args)
}

/** DSH's file tools wrap their answer in tags that repeat the call. */
function withoutFileTags(text: string): string {
  return /^<path>.*<\/path>\s*<type>.*<\/type>\s*<content>([^]*)<\/content>\s*$/.exec(text)?.[1] ?? text
}
